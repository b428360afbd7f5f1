#include "engine/playback/shared/play_request.h"

#include "engine/playback/shared/messages.h"

namespace cuestack::playback {

AddPlay AddPlay::of(const BoundSpec& bound, bool isPreview) noexcept {
    if (bound.whileClosed && !isPreview) return {.spec = bound.whileClosed};
    const Cue& cue = bound.spec->cue;
    AddPlay request{
        .spec = bound.spec, .cue = bound.cue, .source = bound.source, .priority = cue.priority, .isPreview = isPreview};
    request.marks.cue = request.marks.rootCue = bound.cue ? bound.cue : bound.source;
    if (isPreview) return request;
    request.marks.stack = bound.stack;
    request.async = bound.async;
    request.overrides = bound.overrides;
    if (cue.deadlineMs) request.deadlineFrames = framesFromMs(*cue.deadlineMs);
    return request;
}

AddPlay AddPlay::below(const BoundSpec& bound, Role as, std::uint64_t number) const noexcept {
    AddPlay child = of(bound, isPreview);
    child.role = as;
    if (child.isPart() || isPhrase) child.trims = trims;
    if (child.isPart() ? child.spec->takesPriority : passesPriority) child.priority = priority;
    child.passesPriority = passesPriority;
    child.isScattered = isScattered || (as == Role::Part && spec->cue.mode == ClipMode::Scatter);
    return adopted(std::move(child), number);
}

AddPlay AddPlay::adopted(AddPlay child, std::uint64_t number) const noexcept {
    const Marks own = std::exchange(child.marks, marks);
    child.marks.number = number;
    child.marks.stack = skipsStacks ? nullptr : own.stack;
    if (child.isPart()) {
        child.marks.partCue = own.cue;
        child.soundStack = marks.stack ? marks.stack : soundStack;
        // It would wait behind its own sound, or count twice.
        if (own.stack == marks.stack || own.stack == soundStack) child.marks.stack = nullptr;
    } else {
        child.marks.sound = number;
        child.marks.cue = own.cue;
    }
    child.parent = marks.number;
    child.placement = placement;
    child.emitter = emitter;
    child.origin = origin;
    child.ruleGainDb = ruleGainDb;
    child.skipsStacks = skipsStacks;
    child.isShot = isShot;
    child.isPhrase = isPhrase;
    child.isPaused = isPaused;
    child.wasSought = wasSought;
    if (isShot) child.trims.loop = false;
    return child;
}

std::uint64_t AddPlay::fixedPlays() const noexcept {
    std::uint64_t count = clip ? 0 : spec->fixedPlays;
    if (notes)
        for (const AddPlay& note : *notes) count += 1 + note.fixedPlays();
    return count;
}

void AddPlay::change(const UpdatePlay& update) noexcept {
    placement.gainDb = update.gainDb.value_or(placement.gainDb);
    if (update.position) placement.position = update.position;
    if (update.position || update.distance) placement.distance = update.distance;
    isPaused = update.paused.value_or(isPaused);
    if (isPhrase && marks.root == update.play) {
        placement.pan = update.pan.value_or(placement.pan);
        placement.pitchSt = update.pitchSt.value_or(placement.pitchSt);
    }
    if (marks.number != update.play && marks.sound != update.play) return;
    trims.pan = update.pan.value_or(trims.pan);
    trims.pitchSt = update.pitchSt.value_or(trims.pitchSt);
    if (update.loop) trims.loop = update.loop;
    if (update.fromMs && marks.number == update.play && canSeek()) fromMs = update.fromMs;
}

} // namespace cuestack::playback
