#pragma once

#include "engine/base/frames.h"

#include <algorithm>

namespace cuestack {

/// A factor from 0 to 1 that follows its target a frame at a time, and crosses the whole range in 10 ms.
struct Slew {
    static constexpr float stepPerFrame = 100.0F / outputRateHz;

    float value = 0;
    float target = 0;

    bool isMoving() const noexcept { return value != target; }
    float next() noexcept { return value = std::clamp(target, value - stepPerFrame, value + stepPerFrame); }
};

} // namespace cuestack
