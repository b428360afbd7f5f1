#pragma once

#include "engine/playback/rules/play_state.h"
#include "engine/playback/shared/stack_state.h"

namespace cuestack::playback {

class Director;

/// Decides whose turn it is in each stack, and adds the rounds of those that repeat.
class StackTurns {
public:
    explicit StackTurns(Director& director) : director_(director) {}

    void apply(const UpdateStack& update) noexcept;
    void apply(const UpdatePlaylist& update) noexcept;
    void endPlaylists(const Filter& filter) noexcept;

    /// For a play that has been admitted to its stack.
    void enter(PlayState& play) noexcept;
    void leave(PlayState& play) noexcept;
    void followPriority(PlayState& play) noexcept;

    Frames nextFrame() const noexcept { return firstFrameIn(clock_); }
    void beginFrame() noexcept;
    /// It may have a play to start on this frame.
    void markDirty(StackState& stack) noexcept;
    /// False when none had.
    bool runNext() noexcept;
    /// Once the frame is settled: logs the wait of those that were added on it and have not had their turn.
    void logNewcomers() noexcept;

    void describe(EngineStatus& status) const noexcept;

private:
    /// When a stack's holder falls silent, and from when it may be faded out.
    struct Span {
        Frames fullFrom = 0;
        Frames end = never;
    };

    Span spanOf(PlayState& holder) noexcept;
    bool hasReached(StackState& stack, Frames frame) noexcept;
    bool cutIn(StackState& stack, PlayState& next) noexcept;
    bool crossfadeInto(StackState& stack, PlayState& next) noexcept;
    bool beginNextRound(StackState& stack) noexcept;

    Director& director_;
    PlayQueue newcomers_;
    Queue<StackState> busy_;
    Queue<StackState> dirty_;
    Queue<StackState> started_;
    Queue<StackState> clock_;
    std::uint64_t dirtyMarks_ = 0;
};

} // namespace cuestack::playback
