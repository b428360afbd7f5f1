#pragma once

#include "engine/dsp/block.h"
#include "engine/dsp/slew.h"

#include <optional>

namespace cuestack {

/// 2 ms.
inline constexpr int limiterDelayFrames = 96;

/// Holds samples under a ceiling by lowering both sides' gain ahead of each peak. What is under the ceiling is only
/// delayed. While it is off it touches nothing.
class Limiter {
public:
    struct Settings {
        float ceiling = 1;
        double releaseMs = 100; ///< The time constant.
    };

    /// With no settings it is off. Unless `atOnce`, it crossfades between the delayed sound and the plain one.
    void set(const std::optional<Settings>& settings, bool atOnce) noexcept;

    bool isOn() const noexcept { return wet_.value > 0 || wet_.target > 0; }
    /// Whether it still holds sound or has yet to recover.
    bool rings() const noexcept;
    void process(StereoBlock& block, int offset, int count) noexcept;
    /// The lowest gain since the last call.
    float takeLowestGain() noexcept;

private:
    static constexpr int window = limiterDelayFrames + 1;
    /// Gains are whole numbers, so that their running sum never drifts.
    using Gain = std::int64_t;
    static constexpr Gain unity = Gain{1} << 44;

    void clear() noexcept;
    float nextGain(float peak) noexcept;

    float ceiling_ = 1;
    double recoveryPerFrame_ = 1;
    Slew wet_;
    std::array<StereoFrame, window> delayed_{};
    std::array<Gain, window> needed_{};
    std::array<Gain, window> released_{};
    int place_ = 0;
    Gain lowestNeeded_ = unity;
    Gain gain_ = unity;
    Gain releasedSum_ = window * unity;
    int framesToEmpty_ = 0;
    float lowestGain_ = 1;
};

} // namespace cuestack
