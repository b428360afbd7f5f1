#include "models/edits/cue_references.h"

#include "models/qt_text.h"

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
    return uses;
}

} // namespace cuestack
