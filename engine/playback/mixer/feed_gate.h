#pragma once

#include "engine/media/feed.h"
#include "engine/playback/shared/sound_laws.h"

#include <span>

namespace cuestack::playback {

/// Holds a voice still while its feed is dry. It ramps out on the last of what came, and goes on a buffer's time after
/// more has come, so nothing that the game supplied is lost and nothing clicks.
class FeedGate {
public:
    /// Whether the voice reads the next `count` frames. With `isEnding`, no more will come.
    bool passes(const Feed& feed, const ClipPlace& place, bool isEnding, int count) noexcept;
    bool isDry() const noexcept { return state_ == State::Dry; }
    /// For those frames.
    bool isRamping() const noexcept { return from_ < rampFrames || to_ < rampFrames; }
    void applyRamp(std::span<float> gains) const noexcept;

private:
    enum class State : std::uint8_t { Dry, Open, Closing };

    State state_ = State::Dry;
    Frames writtenWhenDry_ = 0;
    Frames waitedFrames_ = 0;
    // Its level at either end of those frames, in steps of the ramp. The very first sound has none.
    Frames from_ = rampFrames;
    Frames to_ = rampFrames;
};

} // namespace cuestack::playback
