#pragma once

#include "engine/dsp/clip_reader.h"

#include <atomic>
#include <span>
#include <vector>

namespace cuestack {

/// Sound that the game supplies while it plays, such as a video's. One thread writes and the audio thread reads, with
/// no lock. Frames are counted from its first, for ever.
class Feed final : public SampleStore {
public:
    struct Format {
        int rateHz = outputRateHz;
        int channels = 2;
        double bufferMs = 40;     ///< How long what arrives after a silence waits, so that the next may come late.
        double capacityMs = 1000; ///< The most that it holds unplayed.
    };

    /// As a sound it is this long, which no game outlasts.
    static constexpr Frames endlessFrames = Frames{1} << 50;

    explicit Feed(const Format& format);

    const Format& format() const noexcept { return format_; }
    std::size_t bytes() const noexcept { return ring_.size() * sizeof(float); }
    /// Takes as many of the interleaved frames as it has room for, and returns how many.
    std::size_t write(std::span<const float> samples) noexcept;
    Frames written() const noexcept { return written_.load(std::memory_order_acquire); }

    // For the audio thread.
    /// Gives the writer the room before this frame.
    void noteRead(Frames frame) noexcept;
    /// Silence for what has not come, or has been let go.
    void copy(int channel, Frames first, Frames count, float* out) const noexcept override;

private:
    Format format_;
    Frames capacityFrames_;
    Frames historyFrames_; ///< Kept behind the reader, for its filter and for a voice that a ramp has run ahead of.
    std::vector<float> ring_;
    std::atomic<Frames> written_ = 0;
    std::atomic<Frames> read_ = 0;
};

} // namespace cuestack
