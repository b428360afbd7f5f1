#include "models/audio/measuring/sample_tally.h"

#include <algorithm>

namespace cuestack {

SampleTally::SampleTally(int rateHz, Frames firstFrame)
    : firstFrame_(firstFrame), frame_(firstFrame), blockFrames_(rateHz / 20),
      shortestFlatTop_(std::max(3, rateHz / 16'000)), leftInBlock_(blockFrames_), peak_{firstFrame} {}

void SampleTally::add(std::span<const float> left, std::span<const float> right) {
    for (std::size_t index = 0; index < left.size(); ++index, ++frame_) {
        addSample(sides_[0], left[index]);
        if (!right.empty()) {
            addSample(sides_[1], right[index]);
            crossEnergy_ += static_cast<double>(left[index]) * right[index];
        }
        if (--leftInBlock_ > 0) continue;
        leftInBlock_ = blockFrames_;
        for (Side& side : sides_) {
            ++side.blocks;
            if (side.sum > side.sumBeforeBlock) ++side.positiveBlocks;
            side.sumBeforeBlock = side.sum;
        }
    }
}

void SampleTally::addSample(Side& side, float sample) {
    constexpr float tenthOfDecibel = 1.0116F;
    constexpr float fullScale = 0.98F;
    const float level = std::abs(sample);
    side.peak = std::max(side.peak, level);
    side.sum += sample;
    side.energy += static_cast<double>(sample) * sample;
    if (level > peak_.level) {
        peak_ = {frame_, level};
        if (rises_.empty() || level > rises_.back().level * tenthOfDecibel) rises_.push_back(peak_);
    }
    if (level >= fullScale)
        followFlatTop(side, sample);
    else
        side.heldFrames = 0;
    side.last = sample;
}

void SampleTally::followFlatTop(Side& side, float sample) {
    // The crest of a low note is flat too, but is reached gently. A square wave gets there in one leap.
    constexpr float dither = 1e-4F;
    constexpr float gentlestArrival = 1e-3F;
    constexpr float leap = 0.95F;
    const float step = std::abs(sample - side.last);
    if (step > dither) {
        side.heldFrames = step > gentlestArrival && step < leap ? 1 : 0;
        return;
    }
    if (side.heldFrames > 0) ++side.heldFrames;
    if (side.heldFrames < shortestFlatTop_) return;
    if (side.heldFrames == shortestFlatTop_) ++flatTops_;
    if (side.heldFrames > longestFlatTop_) {
        longestFlatTop_ = side.heldFrames;
        longestFlatTopFrame_ = frame_ + 1 - side.heldFrames;
    }
}

/// A thump or a rumble has a mean too, but one that wanders.
float SampleTally::offsetOf(const Side& side) const {
    constexpr int fewestBlocks = 2;
    constexpr double steadyShare = 0.9;
    const int agreeing = side.sum > 0 ? side.positiveBlocks : side.blocks - side.positiveBlocks;
    if (side.blocks < fewestBlocks || agreeing < steadyShare * side.blocks) return 0;
    return static_cast<float>(side.sum / static_cast<double>(frame_ - firstFrame_));
}

void SampleTally::finish(Measurements& into) const {
    constexpr float onsetShare = 0.01F;
    const bool isStereo = into.channels == 2;
    into.peaks = {sides_[0].peak, sides_[isStereo ? 1 : 0].peak};
    into.peakFrame = peak_.frame;
    const auto onset = std::ranges::lower_bound(rises_, peak_.level * onsetShare, {}, &Rise::level);
    into.onsetFrame = onset == rises_.end() ? firstFrame_ : onset->frame;
    into.offset =
        std::max(offsetOf(sides_[0]), offsetOf(sides_[1]), [](float a, float b) { return std::abs(a) < std::abs(b); });
    if (const double energy = sides_[0].energy + sides_[1].energy; isStereo && energy > 0)
        into.monoShare = static_cast<float>(std::max(0.0, 0.5 + crossEnergy_ / energy));
    into.flatTops = flatTops_;
    into.longestFlatTopFrame = longestFlatTopFrame_;
}

} // namespace cuestack
