#include "models/edits/guards/storable_guard.h"

#include "engine/base/limits.h"
#include "models/base/edit_refused.h"
#include "models/base/qt_text.h"

namespace cuestack {

void refuseUnlessStorable(const Catalog& before, const Catalog& draft) {
    const auto atMost = [](std::size_t count, std::size_t limit, const QString& what) {
        if (count > limit) throw EditRefused(QObject::tr("The limit is %1 %2.").arg(limit).arg(what));
    };
    atMost(draft.cues.size(), limits::cues, QObject::tr("cues in a project"));
    atMost(draft.banks.size(), limits::banks, QObject::tr("banks"));
    atMost(draft.stacks.size(), limits::stacks, QObject::tr("stacks"));
    atMost(draft.buses.size(), limits::buses, QObject::tr("buses"));
    atMost(draft.parameters.size(), limits::parameters, QObject::tr("parameters"));
    atMost(draft.snapshots.size(), limits::snapshots, QObject::tr("snapshots"));
    atMost(draft.scores.size(), limits::scores, QObject::tr("scores"));
    atMost(draft.instruments.size(), limits::instruments, QObject::tr("instruments"));
    atMost(draft.triggers.size(), limits::triggers, QObject::tr("triggers"));
    for (const auto& [key, count] : {std::pair{"scores", draft.scores.size()},
                                     {"instruments", draft.instruments.size()},
                                     {"triggers", draft.triggers.size()}})
        if (count > 0 && std::ranges::find(draft.unknown, std::string_view(key), &Json::key) != draft.unknown.end())
            throw EditRefused(
                QObject::tr("The %1 in the project file have errors. Mend them there first; Problems lists them.")
                    .arg(key));
    draft.scores.forEachChange(before.scores, [&](ScoreId, const Score*, const Score* score) {
        if (!score) return;
        atMost(score->steps.size(), limits::stepsPerScore, QObject::tr("steps in a score"));
        for (const ScoreStep& step : score->steps)
            if (step.cues.size() > limits::cuesPerPick)
                atMost(step.cues.size(), limits::cuesPerPick, QObject::tr("cues in a step"));
    });
    draft.triggers.forEachChange(before.triggers, [&](TriggerId, const Trigger*, const Trigger* trigger) {
        if (trigger) atMost(trigger->when.size(), limits::conditionsPerTrigger, QObject::tr("conditions on a trigger"));
    });
    draft.snapshots.forEachChange(before.snapshots, [&](SnapshotId, const Snapshot*, const Snapshot* snapshot) {
        if (snapshot) atMost(snapshot->buses.size(), limits::buses, QObject::tr("buses in a snapshot"));
    });
    draft.buses.forEachChange(before.buses, [&](BusId, const Bus*, const Bus* bus) {
        if (!bus) return;
        atMost(bus->sends.size(), limits::sendsPerBus, QObject::tr("sends on a bus"));
        atMost(bus->duckedBy.size(), limits::ducksPerBus, QObject::tr("ducks on a bus"));
    });
    draft.stacks.forEachChange(before.stacks, [&](StackId, const Stack*, const Stack* stack) {
        if (stack) atMost(stack->tracks.size(), limits::tracksPerStack, QObject::tr("tracks in a stack"));
    });
    draft.cues.forEachChange(before.cues, [&](CueId, const Cue*, const Cue* cue) {
        if (!cue) return;
        if (cue->clips.size() > limits::clipsPerCue)
            atMost(cue->clips.size(), limits::clipsPerCue, QObject::tr("clips in a cue"));
        if (const Bank& bank = draft.banks[cue->bank]; bank.unreadable)
            throw EditRefused(QObject::tr("The bank %1 takes no cues until the errors in %2 are mended.")
                                  .arg(toQt(bank.name), toQt(*bank.file)));
    });
}

} // namespace cuestack
