#include "models/document/storable_guard.h"

#include "engine/catalog/limits.h"
#include "models/document/document.h"
#include "models/qt_text.h"

namespace cuestack {

void refuseUnlessStorable(const Catalog& before, const Catalog& draft) {
    const auto atMost = [](std::size_t count, std::size_t limit, const QString& what) {
        if (count > limit) throw EditRefused(Document::tr("The limit is %1 %2.").arg(limit).arg(what));
    };
    atMost(draft.cues.size(), limits::cues, Document::tr("cues in a project"));
    atMost(draft.banks.size(), limits::banks, Document::tr("banks"));
    atMost(draft.stacks.size(), limits::stacks, Document::tr("stacks"));
    atMost(draft.buses.size(), limits::buses, Document::tr("buses"));
    atMost(draft.parameters.size(), limits::parameters, Document::tr("parameters"));
    atMost(draft.snapshots.size(), limits::snapshots, Document::tr("snapshots"));
    atMost(draft.scores.size(), limits::scores, Document::tr("scores"));
    atMost(draft.instruments.size(), limits::instruments, Document::tr("instruments"));
    atMost(draft.triggers.size(), limits::triggers, Document::tr("triggers"));
    for (const auto& [key, count] : {std::pair{"scores", draft.scores.size()},
                                     {"instruments", draft.instruments.size()},
                                     {"triggers", draft.triggers.size()}})
        if (count > 0 && std::ranges::find(draft.unknown, std::string_view(key), &Json::key) != draft.unknown.end())
            throw EditRefused(
                Document::tr("The %1 in the project file have errors. Mend them there first; Problems lists them.")
                    .arg(key));
    draft.scores.forEachChange(before.scores, [&](ScoreId, const Score*, const Score* score) {
        if (!score) return;
        atMost(score->steps.size(), limits::stepsPerScore, Document::tr("steps in a score"));
        for (const ScoreStep& step : score->steps)
            if (step.cues.size() > limits::cuesPerPick)
                atMost(step.cues.size(), limits::cuesPerPick, Document::tr("cues in a step"));
    });
    draft.triggers.forEachChange(before.triggers, [&](TriggerId, const Trigger*, const Trigger* trigger) {
        if (trigger)
            atMost(trigger->when.size(), limits::conditionsPerTrigger, Document::tr("conditions on a trigger"));
    });
    draft.snapshots.forEachChange(before.snapshots, [&](SnapshotId, const Snapshot*, const Snapshot* snapshot) {
        if (snapshot) atMost(snapshot->buses.size(), limits::buses, Document::tr("buses in a snapshot"));
    });
    draft.buses.forEachChange(before.buses, [&](BusId, const Bus*, const Bus* bus) {
        if (!bus) return;
        atMost(bus->sends.size(), limits::sendsPerBus, Document::tr("sends on a bus"));
        atMost(bus->duckedBy.size(), limits::ducksPerBus, Document::tr("ducks on a bus"));
    });
    draft.stacks.forEachChange(before.stacks, [&](StackId, const Stack*, const Stack* stack) {
        if (stack) atMost(stack->tracks.size(), limits::tracksPerStack, Document::tr("tracks in a stack"));
    });
    draft.cues.forEachChange(before.cues, [&](CueId, const Cue*, const Cue* cue) {
        if (!cue) return;
        if (cue->clips.size() > limits::clipsPerCue)
            atMost(cue->clips.size(), limits::clipsPerCue, Document::tr("clips in a cue"));
        if (const Bank& bank = draft.banks[cue->bank]; bank.unreadable)
            throw EditRefused(Document::tr("The bank %1 takes no cues until the errors in %2 are mended.")
                                  .arg(toQt(bank.name), toQt(*bank.file)));
    });
}

} // namespace cuestack
