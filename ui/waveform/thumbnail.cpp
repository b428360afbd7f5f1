#include "ui/waveform/thumbnail.h"

#include "engine/playback/shared/sound_laws.h"
#include "ui/waveform/columns.h"

namespace cuestack {
namespace {

/// Of all channels, and reaching the centre line.
std::optional<Extent> joinedExtent(const Peaks& peaks, FrameRange range) {
    const std::optional<Extent> first = peaks.extent(0, range);
    if (!first) return std::nullopt;
    return first->with(*peaks.extent(peaks.info().channels() - 1, range)).with({});
}

} // namespace

void paintThumbnail(QPainter& painter, const QRect& area, PeakStore& store, const std::filesystem::path& file,
                    const Clip* cuts, const QColor& color) {
    if (const PeaksPtr peaks = store.outline(file)) paintThumbnail(painter, area, *peaks, cuts, color);
}

void paintThumbnail(QPainter& painter, const QRect& area, const Peaks& peaks, const Clip* cuts, const QColor& color) {
    const QColor faint = fainter(color);
    if (!peaks.error().empty()) {
        for (int x = area.left(); x < area.right(); x += 4) painter.fillRect(x, area.center().y(), 2, 1, faint);
        return;
    }
    // Near silence must still look like it.
    constexpr float quietestFullHeight = 0.05F;
    const Frames frames = peaks.info().frames;
    const Extent whole = joinedExtent(peaks, {0, frames}).value_or(Extent());
    const float gain = 1 / std::max({quietestFullHeight, whole.high, -whole.low});
    const ClipRegion region = playback::regionOf(cuts ? *cuts : Clip(), peaks.info()).value_or(ClipRegion());

    const Columns columns(painter, area);
    for (int column = 0; column < columns.count(); ++column) {
        const Frames first = frames * column / columns.count();
        const FrameRange range{first, std::max(first + 1, frames * (column + 1) / columns.count())};
        const std::optional<Extent> extent = joinedExtent(peaks, range);
        if (!extent) return;
        const bool plays = range.end > region.start && range.start < region.end;
        columns.fill(column, {extent->low * gain, extent->high * gain}, plays ? color : faint);
    }
}

} // namespace cuestack
