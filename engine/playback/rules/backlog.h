#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

/// Thins the one-shots that waited out an outage. The game asked for them over time, and they would all start at once.
class Backlog {
public:
    explicit Backlog(std::size_t mostPlays) { waiters_.reserve(mostPlays); }

    void add(PlayState& play, const Listener& listener) noexcept;
    /// Gives a `course.refusal` to each play that must not start, and forgets them all.
    void thin() noexcept;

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

    void keepLoudestOfEachCue() noexcept;
    /// Returns the level of the loudest.
    double sumMoments() noexcept;

    std::vector<Waiter> waiters_;
};

} // namespace cuestack::playback
