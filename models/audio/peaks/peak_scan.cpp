#include "models/audio/peaks/peak_scan.h"

#include <QDeadlineTimer>

namespace cuestack {
namespace {

constexpr std::size_t scanBlockFrames = 8192;
static_assert(scanBlockFrames % (2 * longestBinFrames) == 0, "a block must end on a whole pair of bins");
/// A short file gets finer bins, up to this many.
constexpr std::size_t shortFileBins = 2048;

} // namespace

Extent extentOf(std::span<const float> samples) {
    Extent all{samples.front(), samples.front()};
    for (const float sample : samples) all = all.with({sample, sample});
    return all;
}

bool PeakScan::scanBlock() {
    const std::array sides{std::span(block_).first(scanBlockFrames), std::span(block_).last(scanBlockFrames)};
    const std::size_t frames = file_->read(sides[0], sides[1]);
    scannedFrames_ += static_cast<Frames>(frames);
    if (scannedFrames_ * file_->info().channels() > maxDecodedSamples)
        throw AudioFileError("it is longer than the limit");

    const auto binFrames = static_cast<std::size_t>(level_.binFrames);
    for (std::size_t channel = 0; channel < level_.channels.size(); ++channel)
        for (std::size_t first = 0; first < frames; first += binFrames)
            level_.channels[channel].push_back(
                PeakBin::of(extentOf(sides[channel].subspan(first, std::min(binFrames, frames - first)))));
    // The bins grow with the audio that arrives, since a header's length cannot be trusted.
    while (level_.bins() > shortFileBins && level_.binFrames < longestBinFrames) level_ = level_.halved();
    return frames == scanBlockFrames;
}

PeaksPtr PeakScan::advance(std::chrono::milliseconds slice) {
    const QDeadlineTimer deadline(slice);
    try {
        if (!file_) {
            key_ = PeakDiskCache::keyOf(path_);
            if (PeaksPtr cached = cache_.load(key_)) return cached;
            file_ = std::make_unique<AudioFile>(path_);
            level_.channels.resize(file_->info().channels());
            block_.resize(2 * scanBlockFrames);
        }
        while (scanBlock())
            if (deadline.hasExpired()) return std::make_shared<Peaks>(file_->info(), level_, false);
        if (scannedFrames_ == 0) throw AudioFileError("it holds no audio");
    } catch (const AudioFileError& error) {
        return std::make_shared<Peaks>(error.what());
    }
    const auto peaks = std::make_shared<Peaks>(file_->info(), std::move(level_), true);
    cache_.store(key_, *peaks);
    return peaks;
}

} // namespace cuestack
