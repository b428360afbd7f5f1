#include "ui/waveform/ruler.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace cuestack {
namespace {

/// The first of ... 0.5, 1, 2, 5, 10 ... that is at least this.
double decimalStep(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double multiple : {1, 2, 5})
        if (multiple * decade >= least) return multiple * decade;
    return 10 * decade;
}

double clockStep(double leastSeconds) {
    if (leastSeconds <= 10) return decimalStep(leastSeconds);
    for (const double seconds : {15, 30, 60, 120, 300, 600, 900, 1800})
        if (seconds >= leastSeconds) return seconds;
    return 3600 * std::ceil(leastSeconds / 3600);
}

} // namespace

QString timeText(double seconds, int decimals) {
    const qint64 perSecond = std::llround(std::pow(10.0, decimals));
    const qint64 units = std::llround(seconds * static_cast<double>(perSecond));
    const qint64 whole = units / perSecond;
    const auto padded = [](qint64 number, int digits) { return QString::number(number).rightJustified(digits, '0'); };
    QString text = whole >= 3600 ? padded(whole / 3600, 1) + ':' + padded(whole / 60 % 60, 2) : padded(whole / 60, 1);
    text += ':' + padded(whole % 60, 2);
    return decimals > 0 ? text + '.' + padded(units % perSecond, decimals) : text;
}

QString positionText(Frames frame, int rateHz, RulerUnit unit) {
    return unit == RulerUnit::Frames ? QString::number(frame) : timeText(static_cast<double>(frame) / rateHz);
}

std::vector<RulerTick> rulerTicks(const TimeAxis& axis, int rateHz, RulerUnit unit, double gap) {
    const double leastFrames = std::max(1.0, gap * axis.framesPerPixel());
    const double stepSeconds = clockStep(leastFrames / rateHz);
    const double step = unit == RulerUnit::Frames ? decimalStep(leastFrames) : stepSeconds * rateHz;
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(stepSeconds) - 0.01)));
    std::vector<RulerTick> ticks;
    for (auto index = static_cast<qint64>(std::ceil(axis.first() / step)); axis.shows(index * step); ++index) {
        const double frame = index * step;
        ticks.push_back({frame, unit == RulerUnit::Frames ? QString::number(std::llround(frame))
                                                          : timeText(frame / rateHz, decimals)});
    }
    return ticks;
}

std::vector<RulerTick> barTicks(const TimeAxis& axis, const BeatGrid& grid, double gap) {
    const double leastBeats = gap * axis.framesPerPixel() / grid.beatFrames;
    qint64 step = leastBeats <= 1 ? 1 : grid.beatsPerBar;
    while (static_cast<double>(step) < leastBeats) step *= 2;
    std::vector<RulerTick> ticks;
    const double firstBeat = std::max(grid.beatAt(axis.first()), 0.0);
    for (qint64 beat = step * std::llround(std::ceil(firstBeat / step)); axis.shows(grid.frameOfBeat(beat));
         beat += step) {
        const qint64 inBar = beat % grid.beatsPerBar;
        ticks.push_back({grid.frameOfBeat(beat), QString::number(beat / grid.beatsPerBar + 1) +
                                                     (inBar == 0 ? QString() : '.' + QString::number(inBar + 1))});
    }
    return ticks;
}

void paintRuler(QPainter& painter, const QRectF& band, const TimeAxis& axis, const std::vector<RulerTick>& ticks) {
    constexpr int labelInset = 4;
    const QFontMetrics metrics = painter.fontMetrics();
    painter.setPen(colors().dimText);
    for (const RulerTick& tick : ticks) {
        const double x = std::floor(axis.xOf(tick.frame));
        painter.fillRect(QRectF(x, band.top() + 2, 1, band.height() - 2), colors().outline);
        const QRectF label(x + labelInset, band.top(), metrics.horizontalAdvance(tick.label) + 1, band.height());
        if (label.right() <= band.right()) painter.drawText(label, Qt::AlignVCenter, tick.label);
    }
}

} // namespace cuestack
