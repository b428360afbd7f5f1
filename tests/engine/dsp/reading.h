#pragma once

#include "engine/dsp/clip_reader.h"
#include "tests/support/scratch.h"

#include <algorithm>
#include <limits>

namespace cuestack::test {

/// Reads all of a mono clip, which must outlive the reader.
inline ClipReader readerOf(const Samples& clip, int rateHz = outputRateHz, double semitones = 0) {
    const Frames end = std::ssize(clip);
    ClipReader reader({.left = clip.data(), .rateHz = rateHz}, {0, end, 0, end}, 0);
    reader.setPitch(semitones);
    return reader;
}

/// The next frames of the left side, mixed in stretches of at most `stretch` frames.
inline Samples readLeft(ClipReader& reader, int frames, int stretch = quantumFrames) {
    Samples heard;
    for (int done = 0; done < frames; done += quantumFrames) {
        const int count = std::min(quantumFrames, frames - done);
        StereoBlock block;
        for (int offset = 0; offset < count; offset += stretch)
            reader.mixInto(block, offset, std::min(stretch, count - offset), {});
        heard.insert(heard.end(), block.left.begin(), block.left.begin() + count);
    }
    return heard;
}

inline double stepOf(int rateHz, double semitones) {
    return rateHz * std::exp2(semitones / 12) / outputRateHz;
}

/// The largest distance from `expected(frame)`, from `firstFrame` on. Infinite where a sample is not a number.
template <class Expected>
double worstError(const Samples& heard, const Expected& expected, int firstFrame = 0) {
    double worst = 0;
    for (int frame = firstFrame; frame < std::ssize(heard); ++frame) {
        if (std::isnan(heard[frame])) return std::numeric_limits<double>::infinity();
        worst = std::max(worst, std::abs(static_cast<double>(heard[frame]) - expected(frame)));
    }
    return worst;
}

} // namespace cuestack::test
