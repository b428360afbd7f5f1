#pragma once

#include "engine/catalog/records.h"

#include <cmath>

namespace cuestack {

/// A cue's beats and bars in the frames of a file. Each line is worked out from its number, so none drifts.
struct BeatGrid {
    double firstBarFrame = 0;
    double beatFrames = 0;
    int beatsPerBar = 0;

    double barFrames() const noexcept { return beatFrames * beatsPerBar; }
    /// Beats since the first bar, negative before it.
    double beatAt(double frame) const noexcept { return (frame - firstBarFrame) / beatFrames; }
    double frameOfBeat(double beat) const noexcept { return firstBarFrame + beat * beatFrames; }
    /// The first line at or after a frame, of those that lie `beats` apart.
    double lineFrom(double frame, int beats) const noexcept {
        return frameOfBeat(std::ceil(beatAt(frame) / beats) * beats);
    }
};

/// Nothing for a cue with no tempo.
inline std::optional<BeatGrid> beatGridOf(const Cue& cue, int rateHz) noexcept {
    if (!cue.tempoBpm) return std::nullopt;
    return BeatGrid{cue.firstBarMs * rateHz / 1000, 60.0 * rateHz / *cue.tempoBpm, cue.beatsPerBar};
}

} // namespace cuestack
