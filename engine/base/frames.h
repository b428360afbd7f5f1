#pragma once

#include <cmath>
#include <cstdint>

namespace cuestack {

/// A time or a length, in frames.
using Frames = std::int64_t;

inline constexpr int outputRateHz = 48000;
inline constexpr int quantumFrames = 128;

inline Frames framesFromMs(double ms) {
    return std::llround(ms * (outputRateHz / 1000.0));
}

/// The end is exclusive.
struct FrameRange {
    Frames start = 0;
    Frames end = 0;

    bool operator==(const FrameRange&) const = default;
};

struct StereoFrame {
    float left = 0;
    float right = 0;

    bool operator==(const StereoFrame&) const = default;
};

} // namespace cuestack
