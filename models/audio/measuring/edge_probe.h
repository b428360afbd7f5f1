#pragma once

#include "models/audio/measuring/measured_region.h"
#include "models/audio/measuring/measurements.h"

namespace cuestack {

/// A fade or crossfade of this length hides a jump.
inline constexpr double shortestFadeMs = 1;

/// Looks closely at a passage's start, its end or seam, and the junctions of its chunks, and for markers that would
/// not click. `into` already has its `heard` and `loop`. Throws `AudioFileError`.
void probeEdges(SampleSource& source, const MeasuredRegion& region, FrameRange cut, std::span<const JoinedChunk> chunks,
                Measurements& into);

} // namespace cuestack
