#pragma once

#include "engine/media/codecs/audio_file.h"

#include <algorithm>

namespace cuestack {

/// The lowest and highest sample of a stretch.
struct Extent {
    float low = 0;
    float high = 0;

    Extent with(Extent other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
    bool operator==(const Extent&) const = default;
};

/// An `Extent` in half the room, held to full scale.
struct PeakBin {
    static constexpr float fullScale = 16384;

    std::int16_t low = 0;
    std::int16_t high = 0;

    static PeakBin of(Extent extent);
    PeakBin with(PeakBin other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
    bool operator==(const PeakBin&) const = default;
};

/// A file's extents at one resolution, from its first frame on.
struct PeakLevel {
    Frames binFrames = 1;
    std::vector<std::vector<PeakBin>> channels;

    std::size_t bins() const { return channels.empty() ? 0 : channels.front().size(); }
    PeakLevel halved() const;
    bool operator==(const PeakLevel&) const = default;
};

/// What is known so far of a file's shape. It never changes, so any thread may read it.
class Peaks {
public:
    Peaks(AudioInfo info, PeakLevel finest, bool isComplete);
    /// Of a file that cannot be read.
    explicit Peaks(std::string error) : error_(std::move(error)) {}

    /// Why the file cannot be read, or empty. With an error, nothing else here means anything.
    const std::string& error() const { return error_; }
    /// Its length is exact once complete, and never less than `scannedFrames`.
    const AudioInfo& info() const { return info_; }
    bool isComplete() const { return isComplete_; }
    Frames scannedFrames() const;
    const PeakLevel& finest() const { return levels_.front(); }
    std::size_t bytes() const;

    /// Of the bins that the range touches, in constant time. Nothing where the scan has not been.
    std::optional<Extent> extent(int channel, FrameRange range) const;
    /// The same file in at most this many bins.
    Peaks coarsened(std::size_t mostBins) const;

private:
    AudioInfo info_;
    std::vector<PeakLevel> levels_; ///< Each has half the bins of the one before.
    bool isComplete_ = true;
    std::string error_;
};

using PeaksPtr = std::shared_ptr<const Peaks>;

} // namespace cuestack
