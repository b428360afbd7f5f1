#include "ui/waveform/lanes.h"

#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"

namespace cuestack {
namespace {

constexpr float mostMagnification = 1024;

struct Lane {
    QPainter& painter;
    QRectF area;
    const TimeAxis& axis;
    ShownClip& shown;
    MarkerPlaces places;
    int channel = 0;
    float magnification = 1;

    std::optional<Extent> extentOf(FrameRange range, double framesPerColumn) const {
        // A long file's bins are too coarse for a close view, but stand in until the samples have been read.
        const Peaks& peaks = *shown.peaks();
        const bool samplesFit = axis.length() < (SampleBlocks::mostBlocks - 4) * SampleBlocks::blockFrames;
        if (samplesFit && framesPerColumn < static_cast<double>(peaks.finest().binFrames))
            if (const std::optional<Extent> exact = shown.samples().extent(channel, range)) return exact;
        return peaks.extent(channel, range);
    }

    void paintColumns() const {
        const Columns columns(painter, area);
        const QColor& color = colors().accent;
        const QColor faint = fainter(color);
        const double step = axis.length() / columns.count();
        // Columns keep to a grid of the file's, or the wave would shimmer as it scrolls.
        const double firstColumn = std::round(axis.first() / step);
        for (int column = 0; column < columns.count(); ++column) {
            const double from = (firstColumn + column) * step;
            // Each takes in the next one's first frame, which joins them up.
            const FrameRange range{static_cast<Frames>(from), static_cast<Frames>(from + step) + 1};
            const std::optional<Extent> extent = extentOf(range, step);
            if (!extent) continue;
            const auto scaled = [&](float gain) { return Extent{extent->low * gain, extent->high * gain}; };
            const auto level = static_cast<float>(places.levelAt(from + step / 2));
            if (level < 1) columns.fill(column, scaled(magnification), faint);
            if (level > 0) columns.fill(column, scaled(magnification * level), color);
        }
    }

    /// False until the samples have been read.
    bool paintSamples() const {
        const FrameRange range{static_cast<Frames>(axis.first()),
                               std::min(static_cast<Frames>(axis.first() + axis.length()) + 2, shown.info().frames)};
        if (!shown.samples().extent(channel, range)) return false;
        QPolygonF whole;
        QPolygonF heard;
        for (Frames frame = range.start; frame < range.end; ++frame) {
            const double sample = shown.samples().sample(channel, frame).value_or(0) * magnification;
            const auto pointAt = [&](double level) {
                return QPointF(axis.xOf(frame) + 0.5,
                               area.center().y() - std::clamp(sample * level, -1.0, 1.0) * area.height() / 2);
            };
            whole << pointAt(1);
            if (frame >= places.cut.start && frame < places.cut.end) heard << pointAt(places.levelAt(frame));
        }
        painter.save();
        painter.setClipRect(area.adjusted(0, -2, 0, 2));
        painter.setRenderHint(QPainter::Antialiasing);
        if (heard != whole) paintTrace(whole, fainter(colors().accent));
        paintTrace(heard, colors().accent);
        painter.restore();
        return true;
    }

    void paintTrace(const QPolygonF& points, const QColor& color) const {
        constexpr double pixelsPerDot = 6;
        // A wider pen is stroked as a shape, which takes many times as long.
        painter.setPen(QPen(color, 0));
        painter.drawPolyline(points);
        if (axis.framesPerPixel() * pixelsPerDot > 1) return;
        for (const QPointF& point : points) painter.fillRect(QRectF(point - QPointF(1.5, 1.5), QSizeF(3, 3)), color);
    }
};

/// In a bottom corner, on a patch that keeps it legible over the wave.
void paintCaption(QPainter& painter, const QRectF& lane, Qt::Alignment side, const QString& text) {
    const QRectF box = painter.boundingRect(lane.adjusted(8, 0, -8, 0), static_cast<int>(side | Qt::AlignBottom), text);
    painter.fillRect(box.adjusted(-3, 1, 3, 0), fainter(colors().field, 0.85F));
    painter.setPen(colors().dimText);
    painter.drawText(box, Qt::AlignCenter, text);
}

} // namespace

void paintLanes(QPainter& painter, const QRectF& area, const TimeAxis& axis, ShownClip& shown, float magnification) {
    constexpr double margin = 2;
    const int channels = shown.info().channels();
    const double height = area.height() / channels;
    for (int channel = 0; channel < channels; ++channel) {
        const QRectF box(area.left(), area.top() + channel * height + margin, area.width(), height - 2 * margin);
        painter.fillRect(QRectF(box.left(), std::floor(box.center().y()), box.width(), 1),
                         fainter(colors().outline, 0.6F));
        const Lane lane{painter, box, axis, shown, shown.places(), channel, magnification};
        if (axis.framesPerPixel() > 0.5 || !lane.paintSamples()) lane.paintColumns();
        if (channels > 1)
            paintCaption(painter, box, Qt::AlignLeft, channel == 0 ? ShownClip::tr("L") : ShownClip::tr("R"));
    }
    if (magnification <= 1) return;
    const QString caption =
        magnification < mostMagnification ? ShownClip::tr("peak %1 dB") : ShownClip::tr("peak below %1 dB");
    paintCaption(painter, area.adjusted(0, 0, 0, -margin), Qt::AlignRight,
                 caption.arg(-20 * std::log10(magnification), 0, 'f', 1));
}

float fittingMagnification(const Peaks& peaks) {
    float loudest = 1 / mostMagnification;
    for (int channel = 0; channel < peaks.info().channels(); ++channel) {
        const Extent extent = peaks.extent(channel, {0, peaks.info().frames}).value_or(Extent());
        loudest = std::max({loudest, extent.high, -extent.low});
    }
    return 1 / loudest;
}

} // namespace cuestack
