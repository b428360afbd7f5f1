#include "engine/devices/rate_converter.h"

#include "engine/dsp/resample.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cuestack {
namespace {

/// As a share of what the lower rate can hold, which at 44.1 kHz is 20 kHz. Nothing above that rate's limit passes.
constexpr double flatShare = 0.91;
constexpr double stopBandDb = 120;
/// For each frame of the lower rate. Interpolating between this many adds noise about 120 dB down.
constexpr double mostPhases = 512;

SincFilter converterFilter(int fromHz, int toHz) {
    // Frequencies are in cycles for each frame that is given.
    const double limit = 0.5 * std::min(fromHz, toHz) / fromHz;
    const double cutoff = limit * (1 + flatShare) / 2;
    const double fewestTaps = (stopBandDb - 7.95) / (14.36 * limit * (1 - flatShare)); // Kaiser's estimate.
    const int groups = static_cast<int>(std::ceil(fewestTaps / SincFilter::groupTaps));
    // Between the usual rates, frames fall on so few phases that each has its own.
    const int phases = std::min(toHz / std::gcd(fromHz, toHz), static_cast<int>(std::ceil(mostPhases * 2 * limit)));
    SincFilter filter{.taps = groups * SincFilter::groupTaps, .phases = phases};
    filter.groups.resize(groups * (phases + 1));

    constexpr double beta = 0.1102 * (stopBandDb - 8.7);
    const double gain = 2 * cutoff / windowedSinc(0, cutoff, filter.framesAhead(), beta);
    for (int tap = 0; tap < filter.taps; ++tap) {
        const int lane = tap % SincFilter::groupTaps;
        double next = 0;
        for (int phase = phases; phase >= 0; --phase) {
            const double distance = tap - filter.framesBehind() - static_cast<double>(phase) / phases;
            const double weight = gain * windowedSinc(distance, cutoff, filter.framesAhead(), beta);
            SincFilter::TapGroup& group = filter.groups[phase * groups + tap / SincFilter::groupTaps];
            group.weights[lane] = static_cast<float>(weight);
            group.slopes[lane] = phase == phases ? 0 : static_cast<float>(next - weight);
            next = weight;
        }
    }
    return filter;
}

} // namespace

RateConverter::RateConverter(int fromHz, int toHz)
    : fromHz_(fromHz), toHz_(toHz), filter_(converterFilter(fromHz, toHz)), heldFrames_(filter_.framesBehind()),
      converted_(quantumFrames * toHz_ / fromHz_ + 1) {
    for (std::vector<float>& side : sides_) side.resize(filter_.taps + quantumFrames);
}

std::span<const StereoFrame> RateConverter::convert(std::span<const StereoFrame> frames) noexcept {
    for (const StereoFrame& frame : frames) {
        sides_[0][heldFrames_] = frame.left;
        sides_[1][heldFrames_++] = frame.right;
    }

    // The step is rounded down, so the resampler never reads further than the exact places do.
    const Ticks step = fromHz_ * ticksPerFrame / toHz_;
    const std::int64_t end = (heldFrames_ - filter_.taps + 1) * toHz_;
    std::size_t made = 0;
    while (place_ < end) {
        const auto count = static_cast<int>(std::min<std::int64_t>((end - place_ - 1) / fromHz_ + 1, quantumFrames));
        const std::int64_t frame = filter_.framesBehind() + place_ / toHz_;
        const Ticks fraction = place_ % toHz_ * ticksPerFrame / toHz_;
        std::array<float, quantumFrames> left;
        std::array<float, quantumFrames> right;
        resample(filter_, &sides_[0][frame], fraction, step, count, left.data());
        resample(filter_, &sides_[1][frame], fraction, step, count, right.data());
        for (int at = 0; at < count; ++at) converted_[made++] = {left[at], right[at]};
        place_ += count * fromHz_;
    }

    const std::int64_t spent = place_ / toHz_;
    for (std::vector<float>& side : sides_) std::shift_left(side.begin(), side.begin() + heldFrames_, spent);
    heldFrames_ -= spent;
    place_ %= toHz_;
    return {converted_.data(), made};
}

} // namespace cuestack
