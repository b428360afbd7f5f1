#include "engine/mix/lowpass.h"

#include <algorithm>
#include <numbers>

namespace cuestack {

void Lowpass::moveTo(std::optional<double> cutoffHz, int frames) noexcept {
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

void Lowpass::advance(int frames) noexcept {
    const float share = frames >= framesToGo_ ? 1 : static_cast<float>(frames) / static_cast<float>(framesToGo_);
    tuning_ = std::lerp(tuning_, tuningTarget_, share);
    wet_ = std::lerp(wet_, wetTarget_, share);
    framesToGo_ = std::max(framesToGo_ - frames, 0);
}

bool Lowpass::rings() const noexcept {
    constexpr float unheard = 1e-6F;
    return isOn() &&
           std::ranges::any_of(sides_, [](Side side) { return std::abs(side.band) + std::abs(side.low) > unheard; });
}

void Lowpass::process(StereoBlock& block, int offset, int count) noexcept {
    std::array<Side, 2> sides = sides_;
    for (const int end = offset + count; offset < end;) {
        // A moving cutoff is stepped every few frames, which saves a division a frame and cannot be heard.
        constexpr int framesPerStep = 8;
        const int frames = framesToGo_ > 0 ? std::min({framesPerStep, framesToGo_, end - offset}) : end - offset;
        const float tuning = tuning_;
        const float scale = 1 / (1 + tuning * (tuning + std::numbers::sqrt2_v<float>));
        const float drive = tuning * scale;
        float wet = wet_;
        advance(frames);
        const float wetStep = (wet_ - wet) / static_cast<float>(frames);
        const auto filter = [&](Side& side, float& sample) {
            const float band = scale * side.band + drive * (sample - side.low);
            const float low = side.low + tuning * band;
            side = {2 * band - side.band, 2 * low - side.low};
            sample = wet * low + (1 - wet) * sample;
        };
        for (const int last = offset + frames; offset < last; ++offset) {
            filter(sides[0], block.left[offset]);
            filter(sides[1], block.right[offset]);
            wet += wetStep;
        }
    }
    sides_ = sides;
}

void Lowpass::skip(Frames count) noexcept {
    if (count == 0 || !isOn()) return;
    sides_ = {};
    advance(static_cast<int>(std::min<Frames>(count, framesToGo_)));
}

} // namespace cuestack
