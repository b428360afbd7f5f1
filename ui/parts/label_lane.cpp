#include "models/base/qt_text.h"
#include "models/parts/part_roles.h"
#include "ui/parts/part_lane.h"
#include "ui/parts/part_wave.h"
#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"

namespace cuestack {
namespace {

/// For a switch by labels: a column for each.
class LabelLane final : public PartLane {
public:
    using PartLane::PartLane;

    double fit(double width, const QFontMetrics& metrics) override {
        constexpr double narrowest = 48;
        constexpr double widest = 130;
        id_ = shown.parameter();
        parameter_ = id_ ? shown.workspace().catalog().parameters[*id_] : Parameter();
        cases_ = casesOf(shown.written().parts, parameter_);
        columnWidth_ = narrowest;
        for (const std::string& label : parameter_.labels)
            columnWidth_ = std::clamp(metrics.horizontalAdvance(toQt(label)) + 24.0, columnWidth_, widest);
        const auto count = static_cast<double>(std::max<std::size_t>(cases_.size(), 1));
        columnWidth_ = std::clamp(std::floor(width / count), columnWidth_, widest);
        cursor_ = std::min(cursor_, static_cast<std::size_t>(count) - 1);
        return std::max(width, columnWidth_ * count);
    }

    void paintHeading(QPainter& painter, const QRectF& band) const override {
        forEachCell(painter, band, [&](std::size_t column, QRectF cell) {
            if (isNow(column))
                painter.fillRect(QRectF(cell.left(), cell.bottom() - 2, cell.width(), 2), colors().accent);
            const QString label = painter.fontMetrics().elidedText(toQt(parameter_.labels[column]), Qt::ElideRight,
                                                                   static_cast<int>(cell.width()) - 22);
            if (!cases_[column]) {
                cell.setLeft(cell.left() + 16);
                const double left = cell.center().x() - painter.fontMetrics().horizontalAdvance(label) / 2.0 - 16;
                themedIcon("warning", &ThemeColors::warning)
                    .paint(&painter, QRectF(left, cell.center().y() - 7, 13, 13).toRect());
            }
            painter.setPen(!cases_[column] ? colors().warning : isNow(column) ? colors().text : colors().dimText);
            painter.drawText(cell, Qt::AlignCenter, label);
        });
    }

    void paintRow(QPainter& painter, const PartRow& row, const QRectF& band) const override {
        const QColor color = colorOfRow(row, activity);
        const bool isCurrent = shown.currentRow() && shown.rows()[*shown.currentRow()].step == row.step;
        forEachCell(painter, band, [&](std::size_t column, const QRectF& cell) {
            if (!cases_[column]) painter.fillRect(cell, QBrush(fainter(colors().warning, 0.3F), Qt::BDiagPattern));
            const QRectF box(std::round(cell.center().x()) - 7.5, std::round(cell.center().y()) - 7.5, 15, 15);
            const bool isTaken = cases_[column] == row.step;
            if (isTaken && isFallback(*row.written)) {
                painter.setPen(color);
                painter.drawText(cell, Qt::AlignCenter, QObject::tr("default"));
            } else {
                const bool isGiven = hasLabel(row, column);
                painter.setPen(isGiven ? color : colors().faintText);
                painter.setBrush(isTaken ? color : colors().field);
                painter.drawRoundedRect(box, 4, 4);
                // A tick that is not filled in is beaten by an earlier part's.
                if (isGiven)
                    themedIcon("check", isTaken ? &ThemeColors::onAccent : &ThemeColors::dimText)
                        .paint(&painter, box.toAlignedRect().adjusted(1, 1, -1, -1));
            }
            if (!isCurrent || column != cursor_) return;
            painter.setPen(QPen(colors().dimText, 1, Qt::DotLine));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(cell.adjusted(2.5, 1.5, -1.5, -1.5));
        });
    }

    QString describe(const PartRow& row) const override {
        if (isFallback(*row.written)) return QObject::tr("For any label that has no part");
        return QObject::tr("For %1").arg(toQt(listedNames(row.written->when)));
    }

    Grip gripAt(const PartRow* row, double x) override {
        const auto column = static_cast<std::size_t>(std::max(0.0, x / columnWidth_));
        if (column >= cases_.size()) return {};
        const QString label = toQt(parameter_.labels[column]);
        const QString lack =
            cases_[column] ? QString() : QObject::tr("No part is for %1, so it is silent.\n").arg(label);
        if (!row)
            return {lack + QObject::tr("Click to listen with %1.").arg(label),
                    [=, this] { shown.workspace().audition.setParameter(*id_, static_cast<double>(column)); }};
        return {lack + QObject::tr("Click to give this part the label %1, or to take it away (X).").arg(label),
                [this, column, step = row->step] { toggle(step, cursor_ = column); }};
    }

    void nudge(const PartRow& /*row*/, int direction, Qt::KeyboardModifiers /*modifiers*/,
               Gesture /*gesture*/) override {
        if (direction < 0 ? cursor_ > 0 : cursor_ + 1 < cases_.size()) cursor_ += direction;
    }

    void tick(const PartRow& row) override {
        if (cursor_ < cases_.size()) toggle(row.step, cursor_);
    }

    std::optional<double> focusX() const override { return (static_cast<double>(cursor_) + 0.5) * columnWidth_; }

private:
    bool isNow(std::size_t column) const {
        return shown.parameter() == id_ && shown.workspace().audition.valueOf(*id_) == static_cast<double>(column);
    }

    bool hasLabel(const PartRow& row, std::size_t column) const {
        return std::ranges::any_of(row.written->when,
                                   [&](const std::string& label) { return parameter_.findLabel(label) == column; });
    }

    /// Those in view, each over its background.
    void forEachCell(QPainter& painter, const QRectF& band,
                     const std::function<void(std::size_t, const QRectF&)>& paint) const {
        for (std::size_t column = 0; column < cases_.size(); ++column) {
            const QRectF cell(static_cast<double>(column) * columnWidth_, band.top(), columnWidth_, band.height());
            if (!cell.intersects(painter.clipBoundingRect())) continue;
            if (isNow(column)) painter.fillRect(cell, fainter(colors().accent, 0.1F));
            painter.fillRect(QRectF(cell.right() - 1, cell.top(), 1, cell.height()), fainter(colors().outline, 0.6F));
            paint(column, cell);
        }
    }

    void toggle(std::size_t step, std::size_t column) {
        const std::string label = parameter_.labels[column];
        shown.editHolder(QObject::tr("Set label"), [&](Cue& holder) { toggleLabel(holder, step, parameter_, label); });
    }

    std::optional<ParameterId> id_;
    Parameter parameter_;
    std::vector<std::optional<std::size_t>> cases_;
    double columnWidth_ = 1;
    std::size_t cursor_ = 0;
};

} // namespace

std::unique_ptr<PartLane> makeLabelLane(ShownParts& shown, const PartActivity& activity) {
    return std::make_unique<LabelLane>(shown, activity);
}

} // namespace cuestack
