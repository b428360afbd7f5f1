#pragma once

#include "engine/base/frames.h"

namespace cuestack {

struct SincFilter;

/// A position or a step within a clip, in fractions of its frames.
using Ticks = std::int64_t;

/// A multiple of the output rate, so that every clip rate has an exact step and no clip drifts from its true length.
/// Two frames' worth fit a 32-bit lane.
inline constexpr Ticks ticksPerFrame = Ticks{outputRateHz} << 14;

/// Filters `count` frames, 1 to `quantumFrames`, at `fraction + n * step` past the frame that `source` points to.
/// Reads as far as the filter reaches from those positions, and may write all `quantumFrames` of `out`.
void resample(const SincFilter& filter, const float* source, Ticks fraction, Ticks step, int count,
              float* out) noexcept;

} // namespace cuestack
