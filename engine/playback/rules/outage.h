#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

class Director;

/// Holds one-shots back while the output is lost, and thins them as it returns. The game asked for them over time, and
/// they would all start at once.
class Outage {
public:
    Outage(Director& director, const VoiceLimits& limits)
        : director_(director), waitFrames_(framesFromMs(limits.outageWaitMs)) {
        waiters_.reserve(limits.logical);
    }

    bool isOn() const noexcept { return isOn_; }
    void setOn(bool isOn) noexcept;
    /// For a one-shot that is about to start. True when it now waits instead.
    bool holdsBack(PlayState& play) noexcept;

private:
    /// The plays that began to wait on one frame. They would have started together anyway, so they share one fate.
    struct Moment {
        Frames frame = 0;
        int priority = 0; ///< Of the most important.
        double level = 0; ///< Their sum.
    };
    struct Waiter {
        PlayState* play = nullptr;
        double level = 0;
        Moment moment;
    };

    bool isInSequence(const PlayState& play) const noexcept;
    /// Gives a `course.refusal` to each waiter that must not start, and forgets them all.
    void thin() noexcept;
    void keepLoudestOfEachCue() noexcept;
    /// Returns the level of the loudest.
    double sumMoments() noexcept;

    Director& director_;
    Frames waitFrames_;
    bool isOn_ = false;
    PlayQueue unheard_;
    std::vector<Waiter> waiters_;
};

} // namespace cuestack::playback
