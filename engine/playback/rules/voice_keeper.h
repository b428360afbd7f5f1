#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

class Director;

/// Decides which plays have a physical voice, and keeps the time of those that have none.
class VoiceKeeper {
public:
    explicit VoiceKeeper(Director& director) : director_(director) {}

    /// Starts its clip, heard or virtual. False when it waits for a voice, or was dropped for want of one.
    bool start(PlayState& play, const Tuning& tuning) noexcept;
    /// Puts a play that is virtual, or waits for a voice, in the line for one if it wants one.
    void queue(PlayState& play) noexcept;
    bool canHandOut() const noexcept;
    void handOut() noexcept;

    /// Makes a play that is under way sound as its settings and the world now ask.
    void retune(PlayState& play) noexcept;
    void followPriority(PlayState& play) noexcept;
    /// One that keeps time turns virtual, and any other ends. Those below it compete for voices on their own.
    void loseVoice(PlayState& play, Reason reason, std::uint64_t by) noexcept;
    void rampOutStolen(PlayState& play, Frames crossfadeFrames) noexcept;
    /// For a play whose own sound is over. Its voice has been freed or sent to ramp out.
    void takeBack(PlayState& play) noexcept;

    int virtualPlays() const noexcept { return virtualPlays_; }

private:
    bool claimVoice(const PlayState& play) noexcept;
    void sound(PlayState& play) noexcept;
    void turnVirtual(PlayState& play, Reason reason, std::uint64_t by) noexcept;

    Director& director_;
    PlayQueue voiceless_; ///< Most important first, and loops before one-shots.
    PlayQueue voiced_;    ///< Least important first.
    int virtualPlays_ = 0;
};

} // namespace cuestack::playback
