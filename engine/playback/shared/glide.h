#pragma once

#include "engine/playback/shared/sound_laws.h"

namespace cuestack::playback {

/// A gain for each side that moves to its target in a straight line. It is a function of the frame, so it costs
/// nothing while nobody asks.
class Glide {
public:
    Glide() = default;
    explicit Glide(StereoFrame gain) noexcept : from_(gain), to_(gain) {}

    void moveTo(StereoFrame target, Frames now) noexcept {
        if (target == to_) return;
        from_ = at(now);
        to_ = target;
        arrival_ = now + glideFrames;
    }

    StereoFrame at(Frames frame) const noexcept {
        if (frame >= arrival_) return to_;
        const float toGo = static_cast<float>(arrival_ - frame) / glideFrames;
        return {to_.left + (from_.left - to_.left) * toGo, to_.right + (from_.right - to_.right) * toGo};
    }

    bool isSteadyFrom(Frames frame) const noexcept { return frame >= arrival_; }
    bool isSilentFrom(Frames frame) const noexcept { return isSteadyFrom(frame) && to_ == StereoFrame(); }

    /// Calls `mix(Frames first, int count, MixGains)` for each straight stretch of the frames [from, until).
    template <class Mix>
    void forEachStretch(Frames from, Frames until, const Mix& mix) const noexcept {
        if (from < arrival_ && from < until) {
            const StereoFrame gain = at(from);
            const auto count = static_cast<int>(std::min(until, arrival_) - from);
            mix(from, count,
                MixGains{gain.left, gain.right, (to_.left - from_.left) / glideFrames,
                         (to_.right - from_.right) / glideFrames});
            from += count;
        }
        if (from < until) mix(from, static_cast<int>(until - from), MixGains{to_.left, to_.right});
    }

private:
    StereoFrame from_;
    StereoFrame to_;
    Frames arrival_ = 0;
};

/// Where a frame falls in its quantum's block.
constexpr int offsetInQuantum(Frames frame) noexcept {
    return static_cast<int>(static_cast<std::uint64_t>(frame) % quantumFrames);
}

} // namespace cuestack::playback
