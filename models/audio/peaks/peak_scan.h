#pragma once

#include "models/audio/peaks/peak_disk_cache.h"

#include <chrono>

namespace cuestack {

/// A long file's finest bins. A closer view needs the samples themselves.
inline constexpr Frames longestBinFrames = 256;

/// Of at least one sample.
Extent extentOf(std::span<const float> samples);

/// Finds one file's peaks, a block at a time. It can be put aside and taken up by another thread.
class PeakScan {
public:
    PeakScan(std::filesystem::path path, PeakDiskCache& cache) : path_(std::move(path)), cache_(cache) {}

    /// Reads at least one block, and more for about this long. Call it until the result is complete.
    PeaksPtr advance(std::chrono::milliseconds slice);
    /// `PeakDiskCache::keyOf` the file, as the first `advance` found it.
    const QString& version() const { return key_; }

private:
    /// False at the file's end.
    bool scanBlock();

    std::filesystem::path path_;
    PeakDiskCache& cache_;
    QString key_;
    std::unique_ptr<AudioFile> file_;
    std::vector<float> block_;
    PeakLevel level_;
    Frames scannedFrames_ = 0;
};

} // namespace cuestack
