#pragma once

#include "engine/base/frames.h"
#include "engine/dsp/block.h"
#include "engine/dsp/resample.h"

#include <optional>

namespace cuestack {

/// Samples that someone else keeps alive, as floats or in 16 bits.
struct ClipSamples {
    const float* left = nullptr;
    const float* right = nullptr; ///< Null for mono.
    int rateHz = outputRateHz;
    bool isStoredInStereo = false; ///< For a clip with no pointers, which is read through a `SampleStore`.
    const std::int16_t* left16 = nullptr;
    const std::int16_t* right16 = nullptr;

    bool isStereo() const noexcept { return right != nullptr || right16 != nullptr || isStoredInStereo; }
    /// From its pointers. Channel 0 is the left.
    void copy(int channel, Frames first, Frames count, float* out) const noexcept;
};

/// The samples of a clip that is not in one piece.
class SampleStore {
public:
    /// Channel 0 is the left.
    virtual void copy(int channel, Frames first, Frames count, float* out) const noexcept = 0;

protected:
    ~SampleStore() = default;
};

/// Parts of a clip in the order that they are needed. Some may be empty, or overlap.
using ClipRanges = std::array<FrameRange, 8>;

/// In the clip's own frames, with start <= loopStart < loopEnd <= end <= the clip's length. Ends are exclusive.
struct ClipRegion {
    Frames start = 0;
    Frames end = 0;
    Frames loopStart = 0;
    Frames loopEnd = 0;
    Frames seamFrames = 0; ///< The loop's end crossfades into its start over this many, at most half of it.

    bool operator==(const ClipRegion&) const = default;
};

/// Exactly where a reader is and how it moves, in the clip's own frames.
struct ClipPlace {
    double frame = 0;
    double step = 1; ///< For each output frame.
    int rateHz = 0;
    ClipRegion region;
    Frames edge = 0;      ///< Where it next wraps or ends.
    Frames passStart = 0; ///< Where it wraps to, which is past the loop's start by the seam's crossfade.
    bool loops = false;
    bool hasWrapped = false;
};

/// Builds the resampler's tables and picks the vector target. Call before the audio thread starts; later calls are
/// free.
void prepareMixing();

/// Reads a clip at any rate and pitch, through its cuts and round its loop. Trivially copyable; never allocates.
/// A seam's crossfade is heard only while it loops.
class ClipReader {
public:
    ClipReader() = default;
    ClipReader(ClipSamples samples, ClipRegion region, Frames fromFrame) noexcept;

    /// Reads on from the same time in other samples. Set the pitch and the region afterwards.
    void setSamples(ClipSamples samples) noexcept;
    void setPitch(double semitones) noexcept;
    /// A reader that is past the loop's end when looping is turned on plays to `end`, then joins the loop.
    void setLooping(bool looping) noexcept;
    /// Keeps the position. One left past the new `end` wraps if looping, and otherwise has no frames left.
    void setRegion(ClipRegion region) noexcept;

    /// Moves by this many output frames, which may take it to before its start. Only for a reader that has not read.
    void shift(double frames) noexcept;
    /// Lets it read on past its end, for as long as its filter rings.
    void ringOut() noexcept;

    /// Whether it reads between the clip's frames.
    bool filters() const noexcept;
    bool isStereo() const noexcept { return samples_.isStereo(); }
    /// Output frames until the clip ends; nothing while it loops.
    std::optional<Frames> framesLeft() const noexcept;
    /// How far past the clip's exact end those frames reach, in output frames. Not while it loops.
    double overshootFrames() const noexcept;
    /// The clip frame that sounds next.
    Frames position() const noexcept;
    ClipPlace place() const noexcept;
    /// How far the next frame has crossed into the loop's start, from 0 to 1.
    double seamShare() const noexcept;

    /// All that reading the next `count` frames can touch.
    ClipRanges rangesOf(Frames count) const noexcept;

    /// Adds `count` frames to `block` from `offset` on, and moves on. Past its end a clip is silent.
    void mixInto(StereoBlock& block, int offset, int count, const MixGains& gains,
                 const SampleStore* store = nullptr) noexcept;
    /// Moves on as `mixInto` would, without reading.
    void skip(Frames count) noexcept;
    /// Asks the processor for the samples that the next quantum reads.
    void prefetch() const noexcept;

private:
    /// The way that the reader came to `passStart`, which the filter's taps follow backwards.
    struct LoopHistory {
        Frames enteredFrom = 0; ///< The end that it first wrapped at.
        Frames laps = 0;        ///< Whole laps since then.
    };
    /// Frames numbered as if the way through the loop were laid out straight, on both sides of the position.
    struct Span {
        Frames first = 0;
        Frames end = 0;
    };

    bool loops() const noexcept;
    Ticks ticksLeft() const noexcept;
    Frames nextEdge() const noexcept;
    Frames seamFrames() const noexcept;
    Frames passStart() const noexcept;
    FrameRange withinSeam(FrameRange range) const noexcept;
    FrameRange crossedInto(FrameRange range) const noexcept;
    Span spanRead(int count) const noexcept;
    void copy(int channel, const SampleStore* store, FrameRange range, float* out) const noexcept;
    void crossSeam(int channel, const SampleStore* store, FrameRange range, float* samples) const noexcept;
    void gather(int channel, const SampleStore* store, Span span, float* out) const noexcept;
    void mixStraight(Span span, StereoBlock& block, int offset, int count, const MixGains& gains) const noexcept;
    void mixAcrossEdges(StereoBlock& block, int offset, int count, const MixGains& gains,
                        const SampleStore* store) const noexcept;
    void mixFrom(const float* left, const float* right, StereoBlock& block, int offset, int count,
                 const MixGains& gains) const noexcept;
    void advance(Frames count) noexcept;
    void joinLoop() noexcept;
    void wrapAt(Frames edge) noexcept;

    ClipSamples samples_;
    ClipRegion region_;
    Frames frame_ = 0;
    Ticks fraction_ = 0;
    Ticks step_ = ticksPerFrame;
    const SincFilter* filter_ = nullptr;
    std::optional<LoopHistory> history_;
    int ringFrames_ = 0;
    bool looping_ = false;
};

} // namespace cuestack
