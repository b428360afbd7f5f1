#pragma once

#include "engine/base/frames.h"
#include "engine/dsp/sinc_filter.h"

#include <array>
#include <span>
#include <vector>

namespace cuestack {

/// Turns a stream of one rate into another, with the mixer's resampler and a longer filter. Frame n of the result is
/// the sound at n / `toHz` seconds, however long it runs.
class RateConverter {
public:
    /// Both rates lie from 1,000 to 384,000 Hz.
    RateConverter(int fromHz, int toHz);

    /// Takes up to `quantumFrames`, and gives what is ready so far, valid until the next call. Never allocates.
    std::span<const StereoFrame> convert(std::span<const StereoFrame> frames) noexcept;
    /// How much it must be given beyond a moment, before it gives that moment.
    double delayMs() const { return 1000.0 * filter_.framesAhead() / static_cast<double>(fromHz_); }

private:
    std::int64_t fromHz_;
    std::int64_t toHz_;
    SincFilter filter_;
    std::array<std::vector<float>, 2> sides_; ///< From the first tap of the next frame to give.
    std::int64_t heldFrames_;
    std::int64_t place_ = 0; ///< Of that frame, in units of 1 / `toHz_` of a given one, so that nothing is rounded.
    std::vector<StereoFrame> converted_;
};

} // namespace cuestack
