#pragma once

#include "engine/playback/bus_mixer.h"
#include "engine/playback/cue_spec.h"
#include "engine/playback/envelope.h"

namespace cuestack::playback {

struct PlayState;
struct StackState;

/// How a clip sounds, with every trim summed.
struct Tuning {
    BusState* bus = nullptr;
    StereoFrame gain;
    double pitchSt = 0;
    bool loop = false;
    ClipRegion region;
    Frames fadeOutFrames = 0;
};

/// One clip being mixed. It is mixed only when it is about to change and at the end of a quantum, so a command costs
/// the voices that it touches and no others. Each change is made at the frame that it has been mixed until.
class Voice {
public:
    void start(const DecodedAudio& audio, const Tuning& tuning, Frames fromFrame, Frames fadeInFrames,
               Frames now) noexcept;
    /// False when the change would be heard as a step: another bus, another place in the clip or in a fade.
    bool retune(const Tuning& tuning) noexcept;
    void glideFromSilence() noexcept;
    void followSolo() noexcept;
    void release(Frames frames) noexcept { envelope_.release(mixedUntil_, frames); }

    /// Never past the end of the quantum that it has reached.
    void mixUntil(Frames frame, BusMixer& buses) noexcept;
    void skipUntil(Frames frame) noexcept;
    void prefetch() const noexcept { reader_.prefetch(); }

    Frames endFrame() const noexcept { return envelope_.end(); }
    Frames position() const noexcept { return reader_.position(); }
    const Tuning& tuning() const noexcept { return tuning_; }
    /// By its gains and fades, not by its samples.
    double levelAt(Frames frame) const noexcept;

    PlayState* play = nullptr; ///< Null while it ramps out.
    // A later stop finds a ramp by these.
    std::uint64_t playNumber = 0;
    const StackState* stack = nullptr;
    CueSpecPtr spec; ///< Keeps the samples alive.

private:
    StereoFrame heardGain() const noexcept { return tuning_.bus->isHeard ? tuning_.gain : StereoFrame{}; }
    bool hasSounded() const noexcept { return mixedUntil_ > startFrame_; }
    void tuneReader() noexcept;

    ClipReader reader_;
    Glide gain_;
    Envelope envelope_;
    Frames mixedUntil_ = 0;
    Frames startFrame_ = 0;
    Tuning tuning_;
};

} // namespace cuestack::playback
