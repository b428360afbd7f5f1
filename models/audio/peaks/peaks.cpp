#include "models/audio/peaks/peaks.h"

namespace cuestack {

PeakBin PeakBin::of(Extent extent) {
    const auto packed = [](float sample) {
        return static_cast<std::int16_t>(std::lround(std::clamp(sample, -1.0F, 1.0F) * fullScale));
    };
    return {packed(extent.low), packed(extent.high)};
}

PeakLevel PeakLevel::halved() const {
    PeakLevel coarser{.binFrames = 2 * binFrames};
    for (const std::vector<PeakBin>& fine : channels) {
        std::vector<PeakBin>& coarse = coarser.channels.emplace_back((fine.size() + 1) / 2);
        for (std::size_t bin = 0; bin < coarse.size(); ++bin)
            coarse[bin] = fine[2 * bin].with(fine[std::min(2 * bin + 1, fine.size() - 1)]);
    }
    return coarser;
}

Peaks::Peaks(AudioInfo info, PeakLevel finest, bool isComplete) : info_(std::move(info)), isComplete_(isComplete) {
    constexpr std::size_t fewestBins = 8;
    if (!isComplete) info_.frames = std::max(info_.frames, static_cast<Frames>(finest.bins()) * finest.binFrames);
    levels_.push_back(std::move(finest));
    while (levels_.back().bins() > fewestBins) levels_.push_back(levels_.back().halved());
}

Frames Peaks::scannedFrames() const {
    return std::min(info_.frames, static_cast<Frames>(finest().bins()) * finest().binFrames);
}

std::size_t Peaks::bytes() const {
    std::size_t total = sizeof(Peaks) + error_.size();
    for (const PeakLevel& level : levels_)
        total += sizeof(level) + level.channels.size() * level.bins() * sizeof(PeakBin);
    return total;
}

std::optional<Extent> Peaks::extent(int channel, FrameRange range) const {
    // A peak can show early or late by a bin: with this many to a pixel, that is not seen.
    constexpr Frames binsPerRange = 4;
    const Frames wantedFrames = range.end - range.start;
    range = {std::max<Frames>(range.start, 0), std::min(range.end, scannedFrames())};
    if (range.start >= range.end) return std::nullopt;

    auto level = levels_.begin();
    while (level + 1 != levels_.end() && (level + 1)->binFrames * binsPerRange <= wantedFrames) ++level;
    const std::vector<PeakBin>& bins = level->channels[channel];
    PeakBin all = bins[range.start / level->binFrames];
    for (Frames bin = range.start / level->binFrames + 1; bin * level->binFrames < range.end; ++bin)
        all = all.with(bins[bin]);
    return Extent{all.low / PeakBin::fullScale, all.high / PeakBin::fullScale};
}

Peaks Peaks::coarsened(std::size_t mostBins) const {
    if (levels_.empty()) return *this;
    auto level = levels_.begin();
    while (level + 1 != levels_.end() && level->bins() > mostBins) ++level;
    return {info_, *level, isComplete_};
}

} // namespace cuestack
