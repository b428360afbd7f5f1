#include "ui/parts/part_wave.h"

#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"

namespace cuestack {
namespace {

void paintSpan(QPainter& painter, const QRectF& band, const PlotAxis& seconds, const ClipSpan& span,
               const QColor& color) {
    // Near silence must still look like it.
    constexpr float quietestFullHeight = 0.05F;
    const Peaks& peaks = *span.peaks;
    const auto extentOf = [&](FrameRange range) {
        const Extent left = peaks.extent(0, range).value_or(Extent());
        return left.with(peaks.extent(peaks.info().channels() - 1, range).value_or(Extent())).with({});
    };
    const Extent whole = extentOf(span.frames);
    const float gain = 1 / std::max({quietestFullHeight, whole.high, -whole.low});
    const double left = seconds.pixelOf(span.startSeconds);
    const double width = seconds.pixelOf(span.startSeconds + span.seconds) - left;
    const QRectF seen = QRectF(left, band.top(), std::max(width, 1.0), band.height())
                            .intersected(painter.hasClipping() ? painter.clipBoundingRect() : band);
    const QRectF lane(std::floor(seen.left()), band.top(), std::ceil(seen.width()), band.height());
    const Columns columns(painter, lane);
    const auto frameAt = [&](int column) {
        const double share = (lane.left() + lane.width() * column / columns.count() - left) / width;
        const double frames = static_cast<double>(span.frames.end - span.frames.start - 1);
        return span.frames.start + std::llround(std::clamp(share, 0.0, 1.0) * frames);
    };
    for (int column = 0; column < columns.count(); ++column) {
        const Extent extent = extentOf({frameAt(column), frameAt(column + 1) + 1});
        columns.fill(column, {extent.low * gain, extent.high * gain}, color);
    }
}

void collectSpans(const SoundLayout& layout, Workspace& workspace, std::vector<ClipSpan>& spans) {
    // More would only be a smear, and slow.
    constexpr std::size_t mostSpans = 32;
    std::ranges::move(spansOf(layout, workspace), std::back_inserter(spans));
    for (const SoundLayout& part : layout.parts)
        if (spans.size() < mostSpans && (part.isTypical || !layout.isTypical)) collectSpans(part, workspace, spans);
}

} // namespace

QColor colorOfRow(const PartRow& row, const PartActivity& activity) {
    if (row.isSilenced) return colors().faintText;
    return activity.isPlaying(row) ? colors().good : colors().accent;
}

void paintPartWave(QPainter& painter, const QRectF& band, const PlotAxis& seconds, const PartRow& row,
                   const ShownParts& shown, const PartActivity& activity) {
    std::vector<ClipSpan> spans;
    collectSpans(shown.layoutOf(row), shown.workspace(), spans);
    const QColor color = fainter(colorOfRow(row, activity), shown.layoutOf(row).parts.size() > 1 ? 0.6F : 1);
    for (const ClipSpan& span : spans) paintSpan(painter, band, seconds, span, color);
    for (const PartActivity::Voice& voice : activity.voices())
        if (voice.step == row.step && voice.seconds && *voice.seconds <= seconds.high)
            painter.fillRect(QRectF(std::round(seconds.pixelOf(*voice.seconds)) - 1, band.top(), 2, band.height()),
                             colors().text);
}

void paintAxisTicks(QPainter& painter, const QRectF& band, const PlotAxis& axis,
                    const std::function<QString(double)>& labelOf) {
    constexpr double gapPixels = 64;
    // Only what is in view, since a zoomed axis has too many.
    const QRectF seen = painter.clipBoundingRect();
    PlotAxis part = axis;
    part.lowPixel = std::max(axis.lowPixel, seen.left() - gapPixels);
    part.highPixel = std::min(axis.highPixel, seen.right());
    const auto valueAt = [&](double x) {
        return std::lerp(axis.low, axis.high, (x - axis.lowPixel) / (axis.highPixel - axis.lowPixel));
    };
    part.low = valueAt(part.lowPixel);
    part.high = valueAt(part.highPixel);
    if (!(part.low < part.high)) return;
    painter.setPen(colors().dimText);
    for (const double value : part.ticks(gapPixels)) {
        const double x = std::floor(axis.pixelOf(value));
        const QString label = labelOf(value);
        const double width = painter.fontMetrics().horizontalAdvance(label) + 1;
        painter.fillRect(QRectF(x, band.top() + 3, 1, band.height() - 3), colors().outline);
        if (x + 4 + width <= band.right())
            painter.drawText(QRectF(x + 4, band.top(), width, band.height()), Qt::AlignVCenter, label);
    }
}

void paintTag(QPainter& painter, double x, const QRectF& band, const QString& text) {
    const QFontMetrics metrics = painter.fontMetrics();
    QRectF tag(x, band.center().y() - metrics.height() / 2.0, metrics.horizontalAdvance(text) + 8, metrics.height());
    tag.moveRight(std::min(tag.right(), band.right()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(fainter(colors().field, 0.85F));
    painter.drawRoundedRect(tag, 3, 3);
    painter.setPen(colors().text);
    painter.drawText(tag, Qt::AlignCenter, text);
}

} // namespace cuestack
