#include "ui/parts/axis_lane.h"
#include "ui/parts/part_wave.h"
#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"

#include <numbers>

namespace cuestack {
namespace {

/// For a blend: each part's level along the parameter, over those of its neighbours.
class BlendLane final : public AxisLane {
public:
    using AxisLane::AxisLane;

    void paintRow(QPainter& painter, const PartRow& row, const QRectF& band) const override {
        const QColor color = colorOfRow(row, activity);
        const QRectF plot = band.adjusted(0, 6, 0, -2);
        const Reach reach = reachOf(row.step);
        QPolygonF own;
        QPolygonF others;
        const double from = axis.pixelOf(std::max(reach.before.value_or(axis.low), axis.low));
        const double to = axis.pixelOf(std::min(reach.after.value_or(axis.high), axis.high));
        const int points = std::max(2, static_cast<int>((to - from) / 2));
        for (int point = 0; point <= points && from < to; ++point) {
            const double x = std::lerp(from, to, static_cast<double>(point) / points);
            const double level =
                reach.levelAt(std::lerp(axis.low, axis.high, (x - axis.lowPixel) / (axis.highPixel - axis.lowPixel)));
            own += QPointF(x, plot.bottom() - level * plot.height());
            others += QPointF(x, plot.bottom() - std::sqrt(1 - level * level) * plot.height());
        }
        painter.setPen(QPen(colors().faintText, 1, Qt::DotLine));
        painter.drawPolyline(others);
        painter.setPen(Qt::NoPen);
        painter.setBrush(fainter(color, 0.22F));
        painter.drawPolygon(QPolygonF(own) << QPointF(to, plot.bottom()) << QPointF(from, plot.bottom()));
        painter.setPen(QPen(color, 1.5));
        painter.drawPolyline(own);
        paintValueNow(painter, band);

        const double x = axis.pixelOf(std::clamp(reach.at, axis.low, axis.high));
        painter.setPen(QPen(color, 1.5));
        painter.setBrush(shown.isChosen(row) ? color : colors().field);
        painter.drawEllipse(QPointF(x, plot.top()), 4, 4);
        const QString text = QString::number(reach.at);
        const double width = painter.fontMetrics().horizontalAdvance(text) + 8;
        paintTag(painter, x + 6 + width > band.right() ? x - 6 - width : x + 6, plot.adjusted(0, 2, 0, 0), text);
    }

    QString describe(const PartRow& row) const override { return QObject::tr("At %1").arg(placeOf(row.step)); }

    void nudge(const PartRow& row, int direction, Qt::KeyboardModifiers modifiers, Gesture gesture) override {
        shown.setParts("at", {{row.step, nudged(placeOf(row.step), direction, modifiers)}}, gesture);
    }

protected:
    Grip gripInRow(const PartRow& row, double /*x*/) override {
        return {.help = QObject::tr("Drag to move where it is heard alone, with Shift for fine."),
                .drag =
                    [this, step = row.step, at = placeOf(row.step)](double pixels, bool isFine, Gesture gesture) {
                        shown.setParts("at", {{step, moved(at, pixels, isFine)}}, gesture);
                    },
                .reset =
                    [this, step = row.step] {
                        shown.setParts("at", {{step, Value()}}, Gesture::None);
                    }};
    }

private:
    /// A part's place, and the nearest other on either side.
    struct Reach {
        double at = 0;
        std::optional<double> before;
        std::optional<double> after;

        double levelAt(double value) const {
            const std::optional<double>& other = value < at ? before : after;
            if (!other) return 1;
            return std::cos(std::clamp((value - at) / (*other - at), 0.0, 1.0) * std::numbers::pi / 2);
        }
    };

    double placeOf(std::size_t step) const {
        const std::vector<Cue>& parts = shown.written().parts;
        return placeInBlend(parts[step].at, step, parts.size(), axis.low, axis.high);
    }

    Reach reachOf(std::size_t step) const {
        Reach reach{placeOf(step)};
        for (std::size_t other = 0; other < shown.written().parts.size(); ++other) {
            const double at = placeOf(other);
            if (at < reach.at) reach.before = std::max(at, reach.before.value_or(at));
            if (at > reach.at) reach.after = std::min(at, reach.after.value_or(at));
        }
        return reach;
    }
};

} // namespace

std::unique_ptr<PartLane> makeBlendLane(ShownParts& shown, const PartActivity& activity) {
    return std::make_unique<BlendLane>(shown, activity);
}

} // namespace cuestack
