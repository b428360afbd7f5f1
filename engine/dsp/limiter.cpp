#include "engine/dsp/limiter.h"

#include <utility>

namespace cuestack {

void Limiter::set(const std::optional<Settings>& settings, bool atOnce) noexcept {
    if (settings && !isOn()) clear();
    if (settings) {
        ceiling_ = settings->ceiling;
        recoveryPerFrame_ = 1 - std::exp(-1000 / (settings->releaseMs * outputRateHz));
    }
    wet_.target = settings ? 1 : 0;
    if (atOnce) wet_.value = wet_.target;
}

void Limiter::clear() noexcept {
    *this = {};
    needed_.fill(unity);
    released_.fill(unity);
    // The crossfade begins once the delay has filled.
    wet_.value = -limiterDelayFrames * Slew::stepPerFrame;
}

bool Limiter::rings() const noexcept {
    return isOn() && (framesToEmpty_ > 0 || releasedSum_ < window * unity || wet_.isMoving());
}

/// The mean over the window of the least gain that any frame of a window needs. Each of those windows holds the frame
/// that is about to leave, so the mean is never more than that frame needs.
float Limiter::nextGain(float peak) noexcept {
    constexpr double roomForRounding = 1 - 3e-7;
    const Gain needed = peak > ceiling_ ? static_cast<Gain>(roomForRounding * unity * ceiling_ / peak) : unity;
    const Gain leaving = std::exchange(needed_[place_], needed);
    if (needed <= lowestNeeded_)
        lowestNeeded_ = needed;
    else if (leaving == lowestNeeded_)
        lowestNeeded_ = std::ranges::min(needed_);

    constexpr Gain leastRecovery = unity >> 24; // Or it would never arrive.
    const auto recovery = static_cast<Gain>(static_cast<double>(unity - gain_) * recoveryPerFrame_);
    gain_ = std::min(lowestNeeded_, gain_ + std::max(recovery, leastRecovery));
    releasedSum_ += gain_ - std::exchange(released_[place_], gain_);
    return static_cast<float>(static_cast<double>(releasedSum_) / (window * unity));
}

void Limiter::process(StereoBlock& block, int offset, int count) noexcept {
    for (int frame = offset; frame < offset + count; ++frame) {
        float& left = block.left[frame];
        float& right = block.right[frame];
        const float peak = std::max(std::abs(left), std::abs(right));
        const float gain = nextGain(peak);
        lowestGain_ = std::min(lowestGain_, gain);
        framesToEmpty_ = peak > 0 ? limiterDelayFrames : std::max(framesToEmpty_ - 1, 0);
        delayed_[place_] = {left, right};
        place_ = (place_ + 1) % window;
        const float wet = std::max(wet_.next(), 0.0F);
        left = (1 - wet) * left + wet * (gain * delayed_[place_].left);
        right = (1 - wet) * right + wet * (gain * delayed_[place_].right);
    }
}

float Limiter::takeLowestGain() noexcept {
    return std::exchange(lowestGain_, 1.0F);
}

} // namespace cuestack
