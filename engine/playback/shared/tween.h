#pragma once

#include "engine/base/frames.h"

#include <cmath>

namespace cuestack::playback {

/// How a number that a command has set gets there, in a straight line. Its owner holds the target. It is a function of
/// the frame, so block size cannot change it.
struct Tween {
    double from = 0;
    Frames start = 0;
    Frames frames = 0;

    Frames end() const noexcept { return start + frames; }
    bool isOverBy(Frames frame) const noexcept { return frames == 0 || frame >= end(); }

    double at(Frames frame, double to) const noexcept {
        return isOverBy(frame) ? to : from + (to - from) * shareAt(frame);
    }
    /// For a gain in dB, whose line is straight in amplitude.
    double decibelsAt(Frames frame, double toDb) const noexcept {
        if (isOverBy(frame)) return toDb;
        const double share = shareAt(frame);
        return 20 * std::log10(std::pow(10, from / 20) * (1 - share) + std::pow(10, toDb / 20) * share);
    }

private:
    double shareAt(Frames frame) const noexcept {
        return frame <= start ? 0 : static_cast<double>(frame - start) / static_cast<double>(frames);
    }
};

} // namespace cuestack::playback
