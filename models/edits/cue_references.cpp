#include "models/edits/cue_references.h"

#include "engine/catalog/checks/validation.h"
#include "engine/catalog/queries/cue_uses.h"
#include "models/base/qt_text.h"

#include <QObject>

namespace cuestack {

void rewriteCueReferences(Catalog& draft, const NameIndex& names, const ReferenceRewrite& rewrite) {
    const std::vector<BankId> banks = banksOpenFirst(draft);
    for (const StackId id : draft.stacks.ids())
        draft.stacks.update(id, [&](Stack& stack) {
            std::vector<Track> kept;
            for (Track& track : stack.tracks) {
                const std::optional<CueId> cue = names.find(track.target, banks);
                const std::optional<std::string> target = cue ? rewrite(*cue, track.target) : track.target;
                if (!target) continue;
                track.target = *target;
                kept.push_back(std::move(track));
            }
            stack.tracks = std::move(kept);
        });
    rewriteCueUses(draft, [&](const Subject& /*user*/, const std::string& written) {
        const std::optional<CueId> cue = names.find(written, banks);
        return cue ? rewrite(*cue, written) : written;
    });
    std::vector<CueId> layered;
    draft.cues.forEach([&](CueId id, const Cue& cue) {
        if (!cue.layers.empty()) layered.push_back(id);
    });
    for (const CueId id : layered)
        draft.cues.update(id, [&](Cue& parent) {
            for (const std::string& written : std::exchange(parent.layers, {})) {
                const std::optional<CueId> cue = names.find(written, banks);
                if (const std::optional<std::string> layer = cue ? rewrite(*cue, written) : written)
                    parent.layers.push_back(*layer);
            }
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
    forEachCueUse(catalog, [&](const CueUse& use) {
        if (const auto cue = names.find(use.name, banks); cue && wanted.contains(*cue))
            uses += QString("%1: %2, %3")
                        .arg(toQt(catalog.cues[*cue].name), toQt(placeOf(catalog, use.subject)), toQt(use.part));
    });
    return uses;
}

} // namespace cuestack
