#include "models/edits/cue_references.h"

#include "engine/catalog/checks/validation.h"
#include "engine/catalog/queries/references.h"
#include "models/base/qt_text.h"

#include <QObject>

namespace cuestack {

void rewriteCueReferences(Catalog& draft, const NameIndex& names, const ReferenceRewrite& rewrite) {
    const std::vector<BankId> banks = banksOpenFirst(draft);
    rewriteUses(draft, kindOf<Cue>, [&](const Use& use) {
        const std::optional<CueId> cue = names.find(use.name, banks);
        return cue ? rewrite(*cue, use.name) : use.name;
    });
}

QStringList usesOfCues(const Catalog& catalog, const NameIndex& names, const std::vector<CueId>& cues) {
    const std::set<CueId> wanted(cues.begin(), cues.end());
    const std::vector<BankId> banks = banksOpenFirst(catalog);
    QStringList uses;
    for (const StackId id : catalog.stacksInOrder()) {
        const Stack& stack = catalog.stacks[id];
        for (std::size_t index = 0; index < stack.tracks.size(); ++index)
            if (const auto cue = names.find(stack.tracks[index].target, banks); cue && wanted.contains(*cue))
                uses += QObject::tr("%1: track %2 of the stack %3")
                            .arg(toQt(catalog.cues[*cue].name), QString::number(index + 1), toQt(stack.name));
    }
    catalog.cues.forEach([&](CueId id, const Cue& parent) {
        for (const std::string& layer : parent.layers)
            if (const auto cue = names.find(layer, banks); cue && wanted.contains(*cue) && !wanted.contains(id))
                uses += QObject::tr("%1: a layer of the cue %2").arg(toQt(catalog.cues[*cue].name), toQt(parent.name));
    });
    forEachSoundUse(catalog, [&](const Use& use) {
        if (std::holds_alternative<StackId>(use.user)) return;
        if (const auto cue = names.find(use.name, banks); cue && wanted.contains(*cue))
            uses += QString("%1: %2, %3")
                        .arg(toQt(catalog.cues[*cue].name), toQt(placeOf(catalog, use.user)), toQt(use.part()));
    });
    return uses;
}

} // namespace cuestack
