#pragma once

#include "engine/playback/shared/sound_laws.h"

/// What lowers a bus besides its own gain. Each is a function of the frame, so it costs nothing on an idle bus.
namespace cuestack::playback {

/// A straight line from one gain to another.
struct GainRamp {
    float from = 1;
    float to = 1;
    Frames start = 0;
    Frames frames = 0;

    float at(Frames frame) const noexcept {
        if (frame - start >= frames) return to;
        return from + (to - from) * (static_cast<float>(frame - start) / static_cast<float>(frames));
    }
    /// Whether it moves within the frames [first, until).
    bool moves(Frames first, Frames until) const noexcept {
        return from != to && until > start && first - start < frames;
    }
};

/// One duck's gain: down while it has a cause, held, then back up.
class DuckGain {
public:
    struct Rules {
        float depth = 1;
        Frames attackFrames = 0;
        Frames holdFrames = 0;
        Frames releaseFrames = 0;
    };

    bool hasCause() const noexcept { return release_.start == never; }

    /// Only for a change.
    void setCause(bool hasCause, const Rules& rules, Frames now) noexcept {
        if (hasCause) return descend(rules.depth, rules.attackFrames, now);
        const Frames heldUntil = now + rules.holdFrames;
        release_ = {attack_.at(heldUntil), 1, heldUntil, rules.releaseFrames};
    }
    /// For an edit while it is down.
    void setDepth(float depth, Frames now) noexcept {
        if (hasCause() && depth != attack_.to) descend(depth, glideFrames, now);
    }

    float at(Frames frame) const noexcept { return (frame < release_.start ? attack_ : release_).at(frame); }
    bool moves(Frames first, Frames until) const noexcept {
        return (first < release_.start && attack_.moves(first, until)) || release_.moves(first, until);
    }

private:
    void descend(float depth, Frames frames, Frames now) noexcept {
        attack_ = {at(now), depth, now, frames};
        release_.start = never;
    }

    GainRamp attack_;
    GainRamp release_;
};

} // namespace cuestack::playback
