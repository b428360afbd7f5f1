#pragma once

#include "engine/playback/shared/sound_laws.h"

#include <numbers>

namespace cuestack::playback {

/// A voice's fades, by frame. Where straight ones overlap the lowest holds; a crossfade multiplies what they leave.
struct Envelope {
    struct Fade {
        Frames start = 0;
        Frames frames = 0;

        /// A fall that is at this level on `frame`, and silent at `end`.
        static Fade through(Frames frame, double level, Frames end) noexcept {
            constexpr double faintest = 0.001;
            const auto frames = static_cast<Frames>(static_cast<double>(end - frame) / std::max(level, faintest));
            return {end - frames, frames};
        }

        Frames end() const noexcept { return start + frames; }
        /// How far it has got, from 0 to 1. Not for a frame before its start.
        double shareAt(Frames frame) const noexcept {
            return frame >= end() ? 1 : static_cast<double>(frame - start) / static_cast<double>(frames);
        }
    };

    /// Those of the cues that a part lies in, which all its fellows share.
    struct Outer {
        Fade fadeIn;
        Fade fadeOut{.start = never};
        Fade crossIn;
        Fade crossOut{.start = never};

        Frames end() const noexcept { return std::min(fadeOut.end(), crossOut.end()); }
        /// Of two fades of a kind, the one that is lower for longer holds.
        void add(const Outer& other) noexcept {
            if (other.fadeIn.end() > fadeIn.end()) fadeIn = other.fadeIn;
            if (other.crossIn.end() > crossIn.end()) crossIn = other.crossIn;
            if (other.fadeOut.end() < fadeOut.end()) fadeOut = other.fadeOut;
            if (crossOut.start == never) crossOut = other.crossOut;
        }
        void postpone(Frames frames) noexcept {
            for (Fade* fade : {&fadeIn, &fadeOut, &crossIn, &crossOut}) fade->start = laterBy(fade->start, frames);
        }
    };

    Fade fadeIn;
    Fade outerIn;
    Fade outerOut{.start = never};
    Fade rampIn; ///< After a pause, or a time without a voice.
    Fade crossIn;
    Fade crossOut{.start = never};
    Fade release{.start = never};
    double releasedFrom = 0;
    Frames clipEnd = never;
    Frames fadeOutFrames = 0;

    /// Call it after any change. Every voice asks for these in every quantum, so they are kept.
    void settle() noexcept {
        end_ = std::min({clipEnd, release.end(), crossOut.end(), outerOut.end()});
        fullFrom_ = std::max({fadeIn.end(), outerIn.end(), rampIn.end(), crossIn.end()});
        fullUntil_ = std::min({clipEnd - fadeOutFrames, release.start, crossOut.start, outerOut.start});
    }

    Frames end() const noexcept { return end_; }
    /// Whether it is 1 all through the frames [from, until).
    bool isFull(Frames from, Frames until) const noexcept { return from >= fullFrom_ && until <= fullUntil_; }

    double straightAt(Frames frame) const noexcept {
        if (frame >= end()) return 0;
        double level = frame >= release.start
                           ? releasedFrom * (1 - release.shareAt(frame))
                           : std::min({fadeIn.shareAt(frame), outerIn.shareAt(frame), rampIn.shareAt(frame)});
        if (frame > outerOut.start) level = std::min(level, 1 - outerOut.shareAt(frame));
        if (clipEnd - frame >= fadeOutFrames) return level;
        return std::min(level, static_cast<double>(clipEnd - frame) / static_cast<double>(fadeOutFrames));
    }

    double at(Frames frame) const noexcept {
        constexpr double quarterTurn = std::numbers::pi / 2;
        double level = straightAt(frame);
        if (frame < crossIn.end()) level *= std::sin(crossIn.shareAt(frame) * quarterTurn);
        if (frame > crossOut.start) level *= std::cos(crossOut.shareAt(frame) * quarterTurn);
        return level;
    }

    /// Falls from where it is at the fade's start to nothing. A later release can only hasten the end.
    void releaseOver(Fade fade) noexcept {
        if (fade.end() >= release.end()) return;
        releasedFrom = straightAt(fade.start);
        release = fade;
        settle();
    }

    void add(const Outer& outer) noexcept {
        Outer own{outerIn, outerOut, crossIn, crossOut};
        own.add(outer);
        std::tie(outerIn, outerOut, crossIn, crossOut) = std::tie(own.fadeIn, own.fadeOut, own.crossIn, own.crossOut);
        settle();
    }

    void postpone(Frames frames) noexcept {
        for (Frames* frame : {&fadeIn.start, &outerIn.start, &outerOut.start, &rampIn.start, &crossIn.start,
                              &crossOut.start, &release.start, &clipEnd})
            *frame = laterBy(*frame, frames);
        settle();
    }

private:
    Frames end_ = never;
    Frames fullFrom_ = 0;
    Frames fullUntil_ = never;
};

} // namespace cuestack::playback
