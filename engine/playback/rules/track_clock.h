#pragma once

#include "engine/catalog/queries/beat_grid.h"
#include "engine/playback/shared/sound_laws.h"

namespace cuestack::playback {

/// A time on the audio clock, with what rounding it to a frame left over.
struct Instant {
    Frames frame = never;
    double rest = 0;
};

/// When a playing track reaches its beats, bars and end. It is worked out afresh from where the sound really is, so
/// loops, pitch and pauses cannot put it out.
class TrackClock {
public:
    /// `endFrame` is where a one-shot falls silent. `lateFrames` is how much later than its first frame it was due.
    TrackClock(const Cue& cue, const ClipPlace& place, Frames now, Frames endFrame, double lateFrames) noexcept
        : grid_(beatGridOf(cue, place.rateHz)), bars_(cue.bars), place_(place), now_(now), endFrame_(endFrame),
          lateFrames_(lateFrames) {}

    /// Whether the score moves on at a bar line, and leaves the rest of the file to ring out.
    bool endsOnBar() const noexcept { return grid_ && bars_ && !place_.loops; }
    /// Where the score moves on. Never, for a loop.
    Instant end() const noexcept;
    /// The first such point from now on. The end and a loop's seam count as every kind.
    Frames next(Sync sync, Frames crossfadeFrames) const noexcept;
    std::optional<double> beat() const noexcept;

private:
    Instant instantOf(double clipFrame, double lateFrames) const noexcept;
    Frames lineFrom(Frames frame, int beats) const noexcept;

    std::optional<BeatGrid> grid_;
    std::optional<int> bars_;
    ClipPlace place_;
    Frames now_;
    Frames endFrame_;
    double lateFrames_;
};

} // namespace cuestack::playback
