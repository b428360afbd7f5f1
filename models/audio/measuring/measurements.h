#pragma once

#include "models/audio/measuring/level.h"
#include "models/audio/measuring/sound_print.h"
#include "models/audio/peaks/peaks.h"

#include <vector>

namespace cuestack {

/// A place where a passage starts, ends or is spliced. Levels are linear, with full scale at 1.
struct Edge {
    Frames frame = 0;
    Frames runUpFrame = 0; ///< A little before, where a play can start without a click of its own.
    float click = 0;       ///< The size of its jump, or 0 when the sound around it jumps as much.
};

struct QuietLoop {
    FrameRange loop;
    float click = 0; ///< What is left of it there.
};

/// What listening to one passage found. Nothing here is a verdict, since those depend on gains.
struct Measurements {
    int rateHz = 0;
    int channels = 0;
    FrameRange heard; ///< From its start to its end, or to its loop's.
    std::optional<FrameRange> loop;

    Level level;
    std::array<float, 2> peaks{}; ///< Of each side. Mono has its one in both.
    Frames peakFrame = 0;
    Frames onsetFrame = 0; ///< The first that comes within 40 dB of the peak.
    float offset = 0;      ///< The larger of the sides' means, of those that keep their sign throughout.
    float monoShare = 1;   ///< Of its power, what is left once the sides are summed.
    int flatTops = 0;      ///< Runs of samples that are held at full scale.
    Frames longestFlatTopFrame = 0;

    Edge start;
    Edge end; ///< For a loop, its seam.
    /// The nearest markers that would not click, where the present ones do.
    std::optional<Frames> quietStartFrame;
    std::optional<Frames> quietEndFrame;
    std::optional<QuietLoop> quietLoop;
    std::vector<Edge> junctions; ///< In a join, between each chunk and the next.

    SoundPrint print;                         ///< Of all between its cuts, without fades.
    std::shared_ptr<const PeakLevel> outline; ///< Only of a mix, which has no file to draw.

    float peak() const { return std::max(peaks[0], peaks[1]); }
    double secondsOf(Frames frames) const { return static_cast<double>(frames) / rateHz; }
};

} // namespace cuestack
