#include "models/stacks/track_cue.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/name_edits.h"

namespace cuestack {
namespace {

/// A name that no cue answers to, and that takes over no other target: "step.ogg" would find a cue called "step".
std::string cueNameForTarget(const Catalog& catalog, const NameIndex& names, const std::string& target) {
    std::set<std::string> otherTargets;
    catalog.stacks.forEach([&](StackId, const Stack& stack) {
        for (const Track& track : stack.tracks)
            if (track.target != target) otherTargets.insert(matchKey(withoutAudioExtension(track.target)));
    });
    const std::vector<BankId> banks = catalog.inOrder<Bank>();
    return freeName(checkedName(pathToQt(pathFromUtf8(target).stem())), [&](const std::string& name) {
        return names.find(name, banks) || otherTargets.contains(matchKey(name));
    });
}

} // namespace

CueId makeCueOfTrack(Catalog& draft, const NameIndex& names, const std::filesystem::path& folder, TrackRef track) {
    const std::string target = draft.stacks[track.stack].tracks[track.index].target;
    const std::string name = cueNameForTarget(draft, names, target);
    BankId bank = bankForNewCues(draft, folder, std::nullopt);
    if (!draft.banks[bank].open) bank = addBank(draft, folder, "main");
    for (const StackId id : draft.stacks.ids())
        draft.stacks.update(id, [&](Stack& stack) {
            for (Track& each : stack.tracks)
                if (each.target == target) each.target = name;
        });
    const Clip clip{.file = target.starts_with("./") ? target.substr(2) : target};
    return draft.cues.add({.name = name, .bank = bank, .clips = {clip}});
}

} // namespace cuestack
