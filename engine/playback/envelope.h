#pragma once

#include "engine/mix/frames.h"

#include <algorithm>
#include <limits>

namespace cuestack::playback {

inline constexpr Frames never = std::numeric_limits<Frames>::max();

/// A voice's fades, by frame. Each is a straight line, and where they overlap the lowest holds.
struct Envelope {
    Frames fadeInStart = 0;
    Frames fadeInFrames = 0;
    Frames clipEnd = never;
    Frames fadeOutFrames = 0;
    Frames releaseEnd = never;
    double releaseSlope = 0;

    Frames end() const noexcept { return std::min(clipEnd, releaseEnd); }
    bool isReleased() const noexcept { return releaseEnd != never; }

    /// Whether it is 1 all through the frames [from, until).
    bool isFull(Frames from, Frames until) const noexcept {
        return from >= fadeInStart + fadeInFrames && until <= clipEnd - fadeOutFrames && !isReleased();
    }

    double at(Frames frame) const noexcept {
        if (frame >= end()) return 0;
        double level = 1;
        if (isReleased())
            level = static_cast<double>(releaseEnd - frame) * releaseSlope;
        else if (frame - fadeInStart < fadeInFrames)
            level = static_cast<double>(frame - fadeInStart) / static_cast<double>(fadeInFrames);
        if (clipEnd - frame < fadeOutFrames)
            level = std::min(level, static_cast<double>(clipEnd - frame) / static_cast<double>(fadeOutFrames));
        return level;
    }

    /// Falls from where it is to nothing. A later release can only hasten the end.
    void release(Frames now, Frames frames) noexcept {
        if (now + frames >= releaseEnd) return;
        releaseSlope = at(now) / static_cast<double>(frames);
        releaseEnd = now + frames;
    }
};

} // namespace cuestack::playback
