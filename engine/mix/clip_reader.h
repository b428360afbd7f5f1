#pragma once

#include "engine/mix/frames.h"

#include <array>
#include <optional>

namespace cuestack {

/// One quantum of a bus.
struct alignas(64) StereoBlock {
    std::array<float, quantumFrames> left{};
    std::array<float, quantumFrames> right{};
};

/// Samples that someone else keeps alive.
struct ClipSamples {
    const float* left = nullptr;
    const float* right = nullptr; ///< Null for mono.
    int rateHz = outputRateHz;
};

/// In the clip's own frames, with start <= loopStart < loopEnd <= end <= the clip's length. Ends are exclusive.
struct ClipRegion {
    Frames start = 0;
    Frames end = 0;
    Frames loopStart = 0;
    Frames loopEnd = 0;

    bool operator==(const ClipRegion&) const = default;
};

/// Frame n of a stretch is scaled by `left + n * leftStep`, and by `envelope[n]` where there is one.
struct MixGains {
    float left = 1;
    float right = 1;
    float leftStep = 0;
    float rightStep = 0;
    const float* envelope = nullptr;
};

/// Builds the resampler's tables and picks the vector target. Call before the audio thread starts; later calls are
/// free.
void prepareMixing();

/// Reads a clip at any rate and pitch, through its cuts and round its loop. Trivially copyable; never allocates.
class ClipReader {
public:
    ClipReader() = default;
    ClipReader(ClipSamples samples, ClipRegion region, Frames fromFrame) noexcept;

    void setPitch(double semitones) noexcept;
    /// A reader that is past the loop's end when looping is turned on plays to `end`, then joins the loop.
    void setLooping(bool looping) noexcept;
    /// Keeps the position. One left past the new `end` wraps if looping, and otherwise has no frames left.
    void setRegion(ClipRegion region) noexcept;

    /// Output frames until the clip ends; nothing while it loops.
    std::optional<Frames> framesLeft() const noexcept;
    /// The clip frame that sounds next.
    Frames position() const noexcept;

    /// Adds `count` frames to `block` from `offset` on, and moves on. Past its end a clip is silent.
    void mixInto(StereoBlock& block, int offset, int count, const MixGains& gains) noexcept;
    /// Moves on as `mixInto` would, without reading.
    void skip(Frames count) noexcept;
    /// Asks the processor for the samples that the next quantum reads.
    void prefetch() const noexcept;
};

/// Adds frames [offset, offset + count) of `from` to the same frames of `to`.
void addBlock(StereoBlock& to, const StereoBlock& from, int offset, int count, const MixGains& gains) noexcept;
/// The largest magnitude on each side.
StereoFrame peakOf(const StereoBlock& block) noexcept;
/// Writes `quantumFrames` frames.
void interleave(const StereoBlock& block, StereoFrame* out) noexcept;

} // namespace cuestack
