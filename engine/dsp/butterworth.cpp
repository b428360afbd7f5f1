#include "engine/dsp/butterworth.h"

#include <algorithm>
#include <numbers>

namespace cuestack {

void Butterworth::moveTo(std::optional<double> cutoffHz, int frames) noexcept {
    const float tuning =
        cutoffHz ? static_cast<float>(std::tan(std::numbers::pi * *cutoffHz / outputRateHz)) : tuningTarget_;
    const float wet = cutoffHz ? 1 : 0;
    if (tuning == tuningTarget_ && wet == wetTarget_ && frames > 0) return;
    if (wet_ == 0) {
        sides_ = {};
        tuning_ = tuning;
    }
    tuningTarget_ = tuning;
    wetTarget_ = wet;
    framesToGo_ = frames;
    advance(0);
}

void Butterworth::advance(int frames) noexcept {
    const float left =
        frames >= framesToGo_ ? 0 : static_cast<float>(framesToGo_ - frames) / static_cast<float>(framesToGo_);
    tuning_ = tuningTarget_ + (tuning_ - tuningTarget_) * left;
    wet_ = wetTarget_ + (wet_ - wetTarget_) * left;
    framesToGo_ = std::max(framesToGo_ - frames, 0);
}

bool Butterworth::rings() const noexcept {
    constexpr float unheard = 1e-6F;
    return isOn() && std::ranges::any_of(
                         sides_, [](FilterState side) { return std::abs(side.band) + std::abs(side.low) > unheard; });
}

void Butterworth::process(StereoBlock& block, int offset, int count, bool isStereo) noexcept {
    for (const int end = offset + count; offset < end;) {
        // A moving cutoff takes steps of about 2%, or of four frames where it moves faster than that.
        constexpr int strideFrames = 4;
        const float framesPerStep =
            static_cast<float>(framesToGo_) * 0.02F * tuning_ / (std::abs(tuningTarget_ - tuning_) + 1e-9F);
        const int stepFrames =
            strideFrames * static_cast<int>(std::clamp<float>(framesPerStep / strideFrames, 1, quantumFrames));
        const int frames = framesToGo_ > 0 ? std::min({stepFrames, framesToGo_, end - offset}) : end - offset;
        const float tuning = tuning_;
        const float wet = wet_;
        advance(frames);
        const float wetStep = (wet_ - wet) / static_cast<float>(frames);
        for (int side = 0; side < (isStereo ? 2 : 1); ++side) {
            float* samples = (side == 0 ? block.left : block.right).data() + offset;
            if (wet == 1 && wetStep == 0) {
                runFilter(pass_, tuning, sides_[side], samples, samples, frames);
                continue;
            }
            std::array<float, quantumFrames> filtered;
            runFilter(pass_, tuning, sides_[side], samples, filtered.data(), frames);
            for (int frame = 0; frame < frames; ++frame)
                samples[frame] += (wet + static_cast<float>(frame) * wetStep) * (filtered[frame] - samples[frame]);
        }
        offset += frames;
    }
}

void Butterworth::skip(Frames count) noexcept {
    if (count == 0 || !isOn()) return;
    sides_ = {};
    advance(static_cast<int>(std::min<Frames>(count, framesToGo_)));
}

} // namespace cuestack
