#include "engine/playback/rules/stack_turns.h"

#include "engine/playback/rules/director.h"

namespace cuestack::playback {
namespace {

/// After a round in which nothing sounded, so that a playlist that cannot play does not spin.
constexpr Frames restFrames = outputRateHz;

QueueKey keyOfStack(const StackState& stack, Frames rank = 0) noexcept {
    return {rank, static_cast<std::uint64_t>(stack.id)};
}

} // namespace

void StackTurns::markDirty(StackState& stack) noexcept {
    if (!stack.amongDirty.isTaken()) stack.amongDirty.join(dirty_, {0, ++dirtyMarks_});
}

void StackTurns::apply(const UpdateStack& update) noexcept {
    update.stack->rules = update.rules;
    ++director_.world.revision; // For the limit on emitters.
    markDirty(*update.stack);
}

void StackTurns::apply(const UpdatePlaylist& update) noexcept {
    StackState& stack = *update.stack;
    stack.playlist = update.tracks;
    markDirty(stack);
    if (!update.starts) return;
    stack.amongStarted.join(started_, keyOfStack(stack));
    stack.roundBeganAt = director_.now();
    stack.roundHasSounded = stack.roundWasEarly = false;
}

void StackTurns::endPlaylists(const Filter& filter) noexcept {
    if (filter != Filter{.stack = filter.stack}) return;
    for (auto next = started_.begin(); next != started_.end();) {
        StackState& stack = *(next++)->second;
        if (!filter.stack || filter.stack == &stack) stack.amongStarted.leave();
    }
}

void StackTurns::enter(PlayState& play) noexcept {
    StackState& stack = *play.stack();
    stack.amongBusy.join(busy_, keyOfStack(stack));
    if (play.request().track) ++stack.tracksHeld;
    play.inLine.join(stack.waiting, play.byImportance());
    play.amongNewcomers.join(newcomers_, {0, play.course.arrival});
    markDirty(stack);
}

void StackTurns::leave(PlayState& play) noexcept {
    StackState& stack = *play.stack();
    if (play.isIn(Phase::Leading)) --stack.sounding;
    if (play.request().track) --stack.tracksHeld;
    if (stack.holder == &play) stack.holder = nullptr;
    play.inStack.leave();
    if (stack.held.empty()) stack.amongBusy.leave();
    markDirty(stack);
}

void StackTurns::followPriority(PlayState& play) noexcept {
    if (!play.isIn(Phase::AwaitsTurn)) return;
    play.inLine.join(play.stack()->waiting, play.byImportance());
    markDirty(*play.stack());
}

void StackTurns::beginFrame() noexcept {
    while (nextFrame() <= director_.now()) {
        StackState& stack = *firstIn(clock_);
        stack.onClock.leave();
        markDirty(stack);
    }
}

void StackTurns::logNewcomers() noexcept {
    while (PlayState* play = firstIn(newcomers_)) {
        play->amongNewcomers.leave();
        director_.wait(*play, Phase::AwaitsTurn,
                       play->stack()->makesWait() && !play->stack()->holder ? Reason::StackFull : Reason::Turn);
    }
}

bool StackTurns::runNext() noexcept {
    if (dirty_.empty()) return false;
    StackState& stack = *firstIn(dirty_);
    for (bool goesOn = true; goesOn; director_.admitReleased()) {
        PlayState* next = firstIn(stack.waiting);
        if (!next)
            goesOn = beginNextRound(stack);
        else if (stack.holder)
            goesOn = cutIn(stack, *next) || crossfadeInto(stack, *next);
        else if (stack.makesWait())
            goesOn = false;
        else
            director_.giveTurn(*next);
    }
    if (PlayState* next = firstIn(stack.waiting)) director_.tree.prefetch(*next);
    stack.amongDirty.leave();
    return true;
}

bool StackTurns::cutIn(StackState& stack, PlayState& next) noexcept {
    PlayState& holder = *stack.holder;
    const bool isItsLayer = next.marks().root == holder.marks().root;
    if (!stack.rules.cutsIn || next.request().priority >= holder.request().priority) return false;
    if (isItsLayer || next.course.silencedFor != Reason::None || stack.makesWait(1)) return false;
    const bool isHeard = holder.voice || holder.isIn(Phase::Leading);
    const Frames crossfadeFrames =
        isHeard && stack.rules.crossfadeFrames > 0 ? std::max(stack.rules.crossfadeFrames, rampFrames) : 0;
    director_.stops.takeDown(holder, {Event::Steal, Reason::CutIn, next.marks().number, crossfadeFrames});
    next.course.crossInFrames = crossfadeFrames;
    return true;
}

/// If the frame is still to come, the stack is run again then.
bool StackTurns::hasReached(StackState& stack, Frames frame) noexcept {
    if (frame > director_.now()) stack.onClock.join(clock_, keyOfStack(stack, frame));
    return frame <= director_.now();
}

/// One that was stopped has a tail to play, and no crossfade.
StackTurns::Span StackTurns::spanOf(PlayState& holder) noexcept {
    if (holder.course.ending != Ending::None) return {};
    if (holder.voice) return {holder.voice->crossInEnd(), holder.voice->endFrame()};
    if (!holder.isIn(Phase::Leading) || holder.request().notes) return {};
    return {holder.course.fades.crossIn.end(), director_.tree.endOf(holder, director_.now())};
}

/// True when the stack has moved on.
bool StackTurns::crossfadeInto(StackState& stack, PlayState& next) noexcept {
    if (stack.rules.crossfadeFrames == 0) return false;
    PlayState& holder = *stack.holder;
    PlayTree& tree = director_.tree;
    const Frames now = director_.now();
    const auto [fullFrom, end] = spanOf(holder);
    if (end == never || end <= now) return false;
    // It is at its full level before it begins to leave, so that no more than two tracks overlap.
    if (!hasReached(stack, std::max(end - stack.rules.crossfadeFrames, fullFrom))) return false;

    PlayInstance& instance = next.instance;
    instance.followCue();
    if (next.request().async || instance.delayFrames() > 0 || next.course.pausedAt ||
        next.course.silencedFor != Reason::None)
        return false;
    if (instance.hasClip() && next.request().cue) instance.avoidClip(next.request().cue->clipStarted);
    tree.grow(next);
    if (!tree.fetch(next)) return hasReached(stack, now + quantumFrames);
    if (const Reason fault = instance.fault(); fault != Reason::None) {
        director_.close(next, Event::Missing, fault);
        return true;
    }
    if (const Frames nextEnd = tree.endOf(next, now); nextEnd != never && !hasReached(stack, end - (nextEnd - now)))
        return false;
    if (stack.makesWait() || !director_.mixer.hasFreeVoice() || director_.outage.isOn()) return false;

    stack.holder = nullptr;
    tree.crossOut(holder, end - now);
    next.course.crossInFrames = end - now;
    director_.giveTurn(next);
    return true;
}

/// For a stack in which nothing waits. True when it has added its tracks again.
bool StackTurns::beginNextRound(StackState& stack) noexcept {
    if (!stack.repeats()) {
        if (stack.tracksHeld == 0) stack.amongStarted.leave();
        return false;
    }
    if (stack.tracksHeld > 0) {
        // The next round is added early only for the crossfade from this one's last track.
        const StackRules& rules = stack.rules;
        PlayState* last = stack.tracksHeld == 1 && rules.crossfadeFrames > 0 ? stack.holder : nullptr;
        const auto [fullFrom, end] = last && last->request().track ? spanOf(*last) : Span();
        const bool hasRoom = !rules.limit || rules.whenFull == WhenFull::Wait ||
                             std::cmp_less_equal(stack.held.size() + stack.playlist->size(), *rules.limit);
        if (end == never || !hasRoom || !stack.roundHasSounded) return false;
        if (!hasReached(stack, std::max({end - rules.crossfadeFrames, fullFrom, stack.roundBeganAt + 1}))) return false;
        const auto fits = [this](const AddPlay& track) { return director_.admission.hasRoomInCue(track); };
        if (!std::ranges::all_of(*stack.playlist, fits)) return false;
    } else if (!hasReached(stack,
                           stack.roundBeganAt + (stack.roundHasSounded || stack.roundWasEarly ? 1 : restFrames))) {
        return false;
    }
    stack.roundBeganAt = director_.now();
    stack.roundHasSounded = false;
    stack.roundWasEarly = stack.tracksHeld > 0;
    for (const AddPlay& track : *stack.playlist) director_.addOwn(track);
    return true;
}

void StackTurns::describe(EngineStatus& status) const noexcept {
    status.stacks.clear();
    const auto add = [&](const StackState& stack) {
        if (status.stacks.size() < status.stacks.capacity())
            status.stacks.push_back(
                {stack.id, stack.sounding, static_cast<int>(stack.held.size()) - stack.sounding, stack.repeats()});
    };
    for (const auto& [key, stack] : busy_) add(*stack);
    for (const auto& [key, stack] : started_)
        if (!stack->amongBusy.isTaken()) add(*stack);
}

} // namespace cuestack::playback
