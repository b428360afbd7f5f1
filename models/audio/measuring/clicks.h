#pragma once

#include "engine/media/sample_source.h"
#include "models/audio/measuring/measurements.h"

#include <algorithm>

/// A click is a jump that stands out from the sound around it. Sizes are linear, and 0 for no click.
namespace cuestack {

/// A short stretch of a sound, held for a close look.
class Excerpt {
public:
    /// Throws `AudioFileError`.
    Excerpt(SampleSource& source, FrameRange range);

    FrameRange range() const { return range_; }
    int channels() const { return right_.empty() ? 1 : 2; }
    /// Outside the range, the nearest sample in it.
    float at(int channel, Frames frame) const {
        return (channel == 0 ? left_ : right_)[std::clamp(frame, range_.start, range_.end - 1) - range_.start];
    }
    float levelAt(Frames frame) const { return std::max(std::abs(at(0, frame)), std::abs(at(channels() - 1, frame))); }
    /// How far to each side of a jump the sound can hide it.
    Frames maskingFrames() const { return maskingFrames_; }

private:
    FrameRange range_;
    Frames maskingFrames_;
    std::vector<float> left_;
    std::vector<float> right_;
};

/// Which way the sound lies from a cut.
enum class Inward { Later = 1, Earlier = -1 };

/// Between silence and `frame`, the outermost that plays.
float clickAtCut(const Excerpt& sound, Frames frame, Inward inward);
/// The nearest frame inward, up to `reach` away, at which a cut would make no jump to speak of.
std::optional<Frames> quietCutNear(const Excerpt& sound, Frames frame, Inward inward, Frames reach);

/// Where `before`, up to its exclusive `end`, runs into `after` from `start`.
float clickAtSplice(const Excerpt& before, Frames end, const Excerpt& after, Frames start);
/// The loop nearest in length, then in place, whose seam is smooth; failing that the faintest, if it is faint.
/// Neither marker moves further than `reach`.
std::optional<QuietLoop> quietLoopNear(const Excerpt& aroundEnd, const Excerpt& aroundStart, FrameRange loop,
                                       Frames reach);

} // namespace cuestack
