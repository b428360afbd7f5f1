#pragma once

#include "engine/playback/shared/messages.h"

namespace cuestack::playback {

/// The controller makes one for each stack and keeps it while the engine lives. From then on it is the audio thread's.
struct StackState {
    StackState() = default;
    StackState(const StackState&) = delete;
    StackState& operator=(const StackState&) = delete;

    StackId id{};
    StackRules rules;
    PlayQueue held;              ///< All that count toward its limit, oldest first.
    PlayQueue waiting;           ///< Those that have not had their turn, by priority.
    PlayState* holder = nullptr; ///< The play that is not async and has had its turn.
    int sounding = 0;

    AddPlays playlist;
    int tracksHeld = 0;
    Frames roundBeganAt = 0;
    bool roundHasSounded = false;
    bool roundWasEarly = false; ///< If nothing comes of it, the next follows the last track with no rest.
    QueueNode<StackState> amongStarted{this};
    QueueNode<StackState> onClock{this}; ///< By the frame on which it must be run again.

    QueueNode<StackState> amongDirty{this}; ///< It may have a play to start on this frame.
    QueueNode<StackState> amongBusy{this};  ///< It holds a play.

    bool repeats() const noexcept { return amongStarted.isTaken() && rules.repeats && playlist && !playlist->empty(); }
    /// Whether a stack that makes newcomers wait has no place for one, once `leaving` plays have gone.
    bool makesWait(int leaving = 0) const noexcept {
        return rules.whenFull == WhenFull::Wait && rules.limit &&
               std::ssize(held) - std::ssize(waiting) - leaving >= *rules.limit;
    }
};

} // namespace cuestack::playback
