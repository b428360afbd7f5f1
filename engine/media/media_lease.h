#pragma once

#include "engine/dsp/clip_reader.h"
#include "engine/media/media.h"

namespace cuestack {

/// Keeps a sound in memory and, for a stream, the pages that its holder is about to read. A copy keeps them too.
/// Fit for the audio thread, unless it was made to wait. The cache must outlive it.
class MediaLease final : public SampleStore {
public:
    enum class Supply : std::uint8_t { Ready, Late, Lost };

    MediaLease() = default;
    /// Has the sound loaded ahead of any preload. One that `waits` blocks where another would find samples late.
    MediaLease(Media& media, Frames startFrame, bool waits) noexcept;
    MediaLease(const MediaLease& other) noexcept : SampleStore() { *this = other; }
    MediaLease& operator=(const MediaLease& other) noexcept;
    ~MediaLease() { release(); }

    bool holds(const Media& media) const noexcept { return media_ == &media; }
    /// Whether it has loaded or failed.
    bool isSettled() noexcept;
    void release() noexcept;

    /// False until it has been seen to be settled.
    bool streams() const noexcept { return streams_; }
    // These need a sound that has loaded.
    const AudioInfo& info() const noexcept { return media_->loaded->info; }
    std::span<const JoinedChunk> chunks() const noexcept { return media_->loaded->chunks; }
    /// Null unless the game supplies the sound.
    Feed* feed() const noexcept { return media_->loaded->feed.get(); }
    /// A feed and a stream have no pointers. For a stream, this is the store to read from.
    ClipSamples samples() const noexcept;

    // For a stream.
    /// Has these frames read, as far as its pages go, and lets go of all others.
    void want(const ClipRanges& ranges) noexcept;
    void dropPages() noexcept;
    /// For frames that it wants.
    Supply supplyOf(const ClipRanges& ranges) const noexcept;
    /// Silence for what is not there.
    void copy(int channel, Frames first, Frames count, float* out) const noexcept override;

private:
    /// Enough for a second's lead at four times the output's rate. Faster streams have less lead.
    static constexpr std::size_t mostPages = 16;

    const Page* pinnedPageAt(Frames frame) const noexcept;

    Media* media_ = nullptr;
    bool waits_ = false;
    bool streams_ = false;
    std::uint8_t pageCount_ = 0;
    std::array<std::uint32_t, mostPages> pages_{}; ///< By number.
};

/// The frames that a play needs to start at `from`.
ClipRanges headOf(Frames from, FrameRange cut) noexcept;

// These need media that is ready, and cannot be evicted meanwhile.
/// Has the head of a stream read, and kept while the stream is cached. A compressed sound's would outweigh its file, so
/// that is read only for a play, and kept until `dropHeads`.
void keepHead(Media& media, Frames from, bool isForPlay) noexcept;
void dropHeads(Media& media) noexcept;

} // namespace cuestack
