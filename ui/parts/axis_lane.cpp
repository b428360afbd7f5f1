#include "ui/parts/axis_lane.h"

#include "engine/catalog/queries/parameter_values.h"
#include "ui/parts/part_wave.h"
#include "ui/theme/theme.h"
#include "ui/widgets/round_step.h"

#include <QPainter>

namespace cuestack {

double AxisLane::fit(double width, const QFontMetrics& /*metrics*/) {
    constexpr double margin = 12;
    axis = {0, 1, false, margin, std::max(width - margin, 2 * margin)};
    if (const std::optional<ParameterId> id = shown.parameter()) {
        const auto [low, high] = rangeOf(shown.workspace().catalog().parameters[*id]);
        axis.low = low;
        axis.high = high > low ? high : low + 1;
    }
    return width;
}

bool AxisLane::isSetByHand() const {
    const std::optional<ParameterId> id = shown.parameter();
    return id && !movesByItself(shown.workspace().catalog().parameters[*id]);
}

double AxisLane::valueNow() const {
    const std::optional<ParameterId> id = shown.parameter();
    return id ? std::clamp(shown.workspace().audition.valueOf(*id), axis.low, axis.high) : axis.low;
}

void AxisLane::paintHeading(QPainter& painter, const QRectF& band) const {
    paintAxisTicks(painter, band, axis, [](double value) { return QString::number(value); });
    if (!isSetByHand()) return;
    const double x = axis.pixelOf(valueNow());
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors().text);
    painter.drawPolygon(QPolygonF({{x - 5, band.bottom() - 7}, {x + 5, band.bottom() - 7}, {x, band.bottom()}}));
}

void AxisLane::paintValueNow(QPainter& painter, const QRectF& band) const {
    if (isSetByHand())
        painter.fillRect(QRectF(axis.pixelOf(valueNow()) - 0.5, band.top(), 1, band.height()), colors().text);
}

double AxisLane::moved(double value, double pixels, bool isFine) const {
    const double perPixel = (axis.high - axis.low) / (axis.highPixel - axis.lowPixel);
    return std::clamp(roundedTo(value + pixels * perPixel, roundStep(perPixel / (isFine ? 10 : 1))), axis.low,
                      axis.high);
}

double AxisLane::nudged(double value, int direction, Qt::KeyboardModifiers modifiers) const {
    const double step = roundStep((axis.high - axis.low) / (modifiers.testFlag(Qt::ShiftModifier) ? 1000 : 100));
    return std::clamp(roundedTo(value + direction * step, step), axis.low, axis.high);
}

Grip AxisLane::gripAt(const PartRow* row, double x) {
    if (row) return gripInRow(*row, x);
    if (!isSetByHand()) return {};
    const auto listenAt = [this, x](double pixels, bool isFine, Gesture /*gesture*/) {
        if (const std::optional<ParameterId> id = shown.parameter())
            shown.workspace().audition.setParameter(*id, moved(axis.low, x + pixels - axis.lowPixel, isFine));
    };
    return {QObject::tr("Drag to move the parameter, for listening."),
            [listenAt] { listenAt(0, false, Gesture::None); }, listenAt};
}

} // namespace cuestack
