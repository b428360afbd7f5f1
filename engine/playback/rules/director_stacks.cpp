#include "engine/playback/rules/director.h"

namespace cuestack::playback {
namespace {

/// After a round in which nothing sounded, so that a playlist that cannot play does not spin.
constexpr Frames restFrames = outputRateHz;

} // namespace

void Director::markDirty(StackState& stack) noexcept {
    if (!stack.amongDirty.isTaken()) stack.amongDirty.join(dirtyStacks_, {0, ++dirtyMarks_});
}

void Director::apply(const UpdateStack& update) noexcept {
    update.stack->rules = update.rules;
    ++listenerState_.revision; // For the limit on emitters.
    markDirty(*update.stack);
}

void Director::apply(const UpdatePlaylist& update) noexcept {
    StackState& stack = *update.stack;
    stack.playlist = update.tracks;
    markDirty(stack);
    if (!update.starts) return;
    stack.amongStarted.join(started_, {never, static_cast<std::uint64_t>(stack.id)});
    stack.roundBeganAt = now_;
    stack.roundHasSounded = stack.roundWasEarly = false;
}

void Director::endPlaylists(const Filter& filter) noexcept {
    if (filter != Filter{.stack = filter.stack}) return;
    for (auto next = started_.begin(); next != started_.end();) {
        StackState& stack = *(next++)->second;
        if (!filter.stack || filter.stack == &stack) stack.amongStarted.leave();
    }
}

void Director::runStack(StackState& stack) noexcept {
    for (bool goesOn = true; goesOn; admitReleasedLayers()) {
        PlayState* next = firstIn(stack.waiting);
        if (!next)
            goesOn = beginNextRound(stack);
        else if (stack.holder)
            goesOn = cutIn(stack, *next) || crossfadeInto(stack, *next);
        else if (stack.makesWait())
            goesOn = false;
        else
            giveTurn(*next);
    }
    if (PlayState* next = firstIn(stack.waiting)) prefetch(*next);
    stack.amongDirty.leave();
}

bool Director::cutIn(StackState& stack, PlayState& next) noexcept {
    PlayState& holder = *stack.holder;
    const bool isItsLayer = next.marks().root == holder.marks().root;
    if (!stack.rules.cutsIn || next.request().priority >= holder.request().priority) return false;
    if (isItsLayer || next.course.silencedFor != Reason::None || stack.makesWait(1)) return false;
    const bool isHeard = holder.voice || holder.isIn(Phase::AwaitsLayers);
    const Frames crossfadeFrames =
        isHeard && stack.rules.crossfadeFrames > 0 ? std::max(stack.rules.crossfadeFrames, rampFrames) : 0;
    steal(holder, {Reason::CutIn, next.marks().number, crossfadeFrames});
    next.course.crossInFrames = crossfadeFrames;
    return true;
}

/// If the frame is still to come, the holder's stack is run again then.
bool Director::hasReached(PlayState& holder, Frames frame) noexcept {
    if (frame > now_) holder.onClock.join(clock_, {frame, holder.course.arrival});
    return frame <= now_;
}

/// True when the stack has moved on.
bool Director::crossfadeInto(StackState& stack, PlayState& next) noexcept {
    PlayState& holder = *stack.holder;
    const Frames end = holder.voice ? holder.voice->endFrame() : never;
    if (stack.rules.crossfadeFrames == 0 || end == never || end <= now_) return false;
    // It is at its full level before it begins to leave, so that no more than two tracks overlap.
    if (!hasReached(holder, std::max(end - stack.rules.crossfadeFrames, holder.voice->crossInEnd()))) return false;

    PlayInstance& instance = next.instance;
    instance.followCue();
    if (next.request().async || instance.delayFrames() > 0 || next.course.pausedAt ||
        next.course.silencedFor != Reason::None)
        return false;
    if (instance.hasClip()) {
        if (next.request().cue) instance.avoidClip(next.request().cue->clipStarted);
        if (!instance.fetch(waitsForMedia_)) return hasReached(holder, now_ + quantumFrames);
        if (const Reason fault = instance.fault(); fault != Reason::None) {
            close(next, Event::Missing, fault);
            return true;
        }
        const Tuning tuning = instance.tuning(listenerState_.listener);
        const Frames length =
            framesAtPitch(tuning.region.end - tuning.region.start, instance.lease().info().rateHz, tuning.pitchSt);
        if (!tuning.loop && !hasReached(holder, end - length)) return false;
    }
    if (stack.makesWait() || !voices_.hasFreeVoice() || isOutputLost_) return false;

    const Frames frames = end - now_;
    voices_.crossOut(*holder.voice, frames, now_);
    crossOutLayers(holder, frames);
    stack.holder = nullptr;
    next.course.crossInFrames = frames;
    giveTurn(next);
    return true;
}

/// For a stack in which nothing waits. True when it has added its tracks again.
bool Director::beginNextRound(StackState& stack) noexcept {
    if (!stack.repeats()) {
        if (stack.tracksHeld == 0) stack.amongStarted.leave();
        return false;
    }
    if (stack.tracksHeld > 0) {
        // The next round is added early only for the crossfade from this one's last track.
        const StackRules& rules = stack.rules;
        PlayState* last = stack.tracksHeld == 1 ? stack.holder : nullptr;
        const Frames end = last && last->request().track && last->voice ? last->voice->endFrame() : never;
        const bool hasRoom = !rules.limit || rules.whenFull == WhenFull::Wait ||
                             std::cmp_less_equal(stack.held.size() + stack.playlist->size(), *rules.limit);
        if (rules.crossfadeFrames == 0 || end == never || !hasRoom || !stack.roundHasSounded) return false;
        if (!hasReached(*last,
                        std::max({end - rules.crossfadeFrames, last->voice->crossInEnd(), stack.roundBeganAt + 1})))
            return false;
        if (!std::ranges::all_of(*stack.playlist, [&](const AddPlay& track) { return admission_.hasRoomInCue(track); }))
            return false;
    } else if (const Frames due = stack.roundBeganAt + (stack.roundHasSounded || stack.roundWasEarly ? 1 : restFrames);
               due > now_) {
        stack.amongStarted.join(started_, {due, static_cast<std::uint64_t>(stack.id)});
        return false;
    }
    stack.roundBeganAt = now_;
    stack.roundHasSounded = false;
    stack.roundWasEarly = stack.tracksHeld > 0;
    for (const AddPlay& track : *stack.playlist) addOwn(track);
    return true;
}

} // namespace cuestack::playback
