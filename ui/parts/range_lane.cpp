#include "models/parts/part_roles.h"
#include "ui/parts/axis_lane.h"
#include "ui/parts/part_wave.h"
#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"

namespace cuestack {
namespace {

/// For a switch by a number: the range that each part is for.
class RangeLane final : public AxisLane {
public:
    using AxisLane::AxisLane;

    void paintRow(QPainter& painter, const PartRow& row, const QRectF& band) const override {
        for (const auto& [from, below] : gaps())
            painter.fillRect(stretchOf(from, below, band), QBrush(fainter(colors().warning, 0.4F), Qt::BDiagPattern));
        const Cue& part = *row.written;
        const QColor color = colorOfRow(row, activity);
        const QRectF bar =
            stretchOf(edgeOf(part, Edge::From), edgeOf(part, Edge::Below), band.adjusted(0, 3.5, 0, -3.5));
        painter.setPen(QPen(color, 1, isFallback(part) ? Qt::DashLine : Qt::SolidLine));
        painter.setBrush(fainter(color, isFallback(part) ? 0.06F : 0.25F));
        painter.drawRoundedRect(bar, 3, 3);
        for (const double x : {bar.left() + 2, bar.right() - 4})
            painter.fillRect(QRectF(x, bar.center().y() - 5, 2, 10), color);
        paintValueNow(painter, band);
        const double width = painter.fontMetrics().horizontalAdvance(describe(row)) + 8;
        paintTag(painter, width + 12 < bar.width() ? bar.center().x() - width / 2 : bar.right() + 4, band,
                 describe(row));
    }

    QString describe(const PartRow& row) const override {
        const Cue& part = *row.written;
        if (part.whenFrom && part.whenBelow) return QObject::tr("%1 to %2").arg(*part.whenFrom).arg(*part.whenBelow);
        if (part.whenFrom) return QObject::tr("from %1").arg(*part.whenFrom);
        return part.whenBelow ? QObject::tr("below %1").arg(*part.whenBelow) : QObject::tr("default");
    }

    void nudge(const PartRow& row, int direction, Qt::KeyboardModifiers modifiers, Gesture gesture) override {
        const Edge edge = modifiers.testFlag(Qt::ControlModifier) ? Edge::Below : Edge::From;
        const double value = edgeOf(*row.written, edge);
        move(row.step, edge, neighboursAt(edge, value), nudged(value, direction, modifiers), gesture);
    }

protected:
    Grip gripInRow(const PartRow& row, double x) override {
        const auto distanceTo = [&](Edge edge) { return std::abs(axis.pixelOf(edgeOf(*row.written, edge)) - x); };
        const Edge edge = distanceTo(Edge::From) < distanceTo(Edge::Below) ? Edge::From : Edge::Below;
        if (distanceTo(edge) > 10) return {};
        const double value = edgeOf(*row.written, edge);
        return {
            .help = QObject::tr("Drag this end of its range. A range that meets it goes along."),
            .drag = [=, this, step = row.step, neighbours = neighboursAt(edge, value)](
                        double pixels, bool isFine,
                        Gesture gesture) { move(step, edge, neighbours, moved(value, pixels, isFine), gesture); },
            .reset =
                [=, this, step = row.step] {
                    shown.setParts(edge == Edge::From ? "when_from" : "when_below", {{step, Value()}}, Gesture::None);
                }};
    }

private:
    enum class Edge { From, Below };

    double edgeOf(const Cue& part, Edge edge) const {
        const double value = edge == Edge::From ? part.whenFrom.value_or(axis.low) : part.whenBelow.value_or(axis.high);
        return std::clamp(value, axis.low, axis.high);
    }

    QRectF stretchOf(double from, double below, const QRectF& band) const {
        return {QPointF(std::round(axis.pixelOf(from)) + 0.5, band.top()),
                QPointF(std::round(axis.pixelOf(below)) - 0.5, band.bottom())};
    }

    /// The stretches that no part is for.
    std::vector<std::pair<double, double>> gaps() const {
        std::vector<std::pair<double, double>> ranges{{axis.high, axis.high}};
        for (const Cue& part : shown.written().parts)
            if (part.when.empty()) ranges.emplace_back(edgeOf(part, Edge::From), edgeOf(part, Edge::Below));
        std::ranges::sort(ranges);
        std::vector<std::pair<double, double>> found;
        double covered = axis.low;
        for (const auto& [from, below] : ranges) {
            if (from > covered) found.emplace_back(covered, from);
            covered = std::max(covered, below);
        }
        return found;
    }

    /// The parts whose other edge is at this value.
    PartSteps neighboursAt(Edge edge, double value) const {
        PartSteps steps;
        const std::vector<Cue>& parts = shown.written().parts;
        for (std::size_t step = 0; step < parts.size(); ++step)
            if ((edge == Edge::From ? parts[step].whenBelow : parts[step].whenFrom) == value) steps.push_back(step);
        return steps;
    }

    void move(std::size_t step, Edge edge, const PartSteps& neighbours, double value, Gesture gesture) {
        const auto own = edge == Edge::From ? &Cue::whenFrom : &Cue::whenBelow;
        const auto theirs = edge == Edge::From ? &Cue::whenBelow : &Cue::whenFrom;
        std::vector<Cue> parts = shown.written().parts;
        if (step >= parts.size() || (!neighbours.empty() && neighbours.back() >= parts.size())) return;
        // An edge at the end of the axis is open, or the parameter's top value would have no part.
        const bool isOpen = value == (edge == Edge::From ? axis.low : axis.high);
        parts[step].*own = isOpen ? std::nullopt : std::optional(value);
        for (const std::size_t other : neighbours) parts[other].*theirs = value;
        const auto isEmptied = [&](std::size_t each) {
            return edgeOf(parts[each], Edge::From) >= edgeOf(parts[each], Edge::Below);
        };
        if (isEmptied(step) || std::ranges::any_of(neighbours, isEmptied)) return;
        shown.editHolder(
            QObject::tr("Set range"), [&](Cue& holder) { holder.parts = parts; }, gesture);
    }
};

} // namespace

std::unique_ptr<PartLane> makeRangeLane(ShownParts& shown, const PartActivity& activity) {
    return std::make_unique<RangeLane>(shown, activity);
}

} // namespace cuestack
