#include "ui/scenarios/sweep_plot.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QPainter>

namespace cuestack {
namespace {

double heightIn(int panel, const SweepPoint& point) {
    const MixFigures& mix = point.figures;
    return panel == 0 ? mix.drops + mix.steals : panel == 1 ? mix.truePeakDb : mix.loudness.lufs;
}

} // namespace

SweepPlot::SweepPlot() {
    describeControl(this, tr("Sweep results"),
                    tr("Click a point to hear the scenario with it. Double-click to apply it."));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(70);
}

void SweepPlot::begin(double low, double high) {
    points_.clear();
    chosen_.reset();
    low_ = low;
    high_ = high > low ? high : low + 1;
    update();
}

void SweepPlot::add(const SweepPoint& point) {
    points_.insert(std::ranges::lower_bound(points_, point.value, {}, &SweepPoint::value), point);
    update();
}

void SweepPlot::setWaiting(bool isWaiting) {
    isWaiting_ = isWaiting;
    update();
}

void SweepPlot::markPresent(std::optional<double> value) {
    present_ = value;
    update();
}

const SweepPoint* SweepPlot::chosen() const {
    const auto point = std::ranges::find(points_, chosen_, &SweepPoint::value);
    return point == points_.end() ? nullptr : &*point;
}

QRectF SweepPlot::areaOf(int panel) const {
    const double share = static_cast<double>(width()) / panelCount;
    const double line = fontMetrics().height();
    return QRectF(panel * share, 0, share, height())
        .adjusted(fontMetrics().horizontalAdvance("-00.00"), line + 6, -12, -line - 4);
}

PlotAxis SweepPlot::across(int panel) const {
    return {low_, high_, false, areaOf(panel).left(), areaOf(panel).right()};
}

PlotAxis SweepPlot::upward(int panel) const {
    double lowest = panel == 0 ? 0 : HUGE_VAL;
    double highest = -HUGE_VAL;
    for (const SweepPoint& point : points_)
        if (const double height = heightIn(panel, point); std::isfinite(height)) {
            lowest = std::min(lowest, height);
            highest = std::max(highest, height);
        }
    if (std::isinf(highest)) lowest = highest = 0;
    // A range of a few hundredths of a decibel would make rounding look like a trend.
    const double lack = std::max(2 - (highest - lowest), 0.0);
    if (panel != 0) lowest -= lack / 2;
    return {lowest, highest + (panel == 0 ? lack : lack / 2), false, areaOf(panel).bottom(), areaOf(panel).top()};
}

QPointF SweepPlot::pixelOf(int panel, const SweepPoint& point) const {
    const PlotAxis axis = upward(panel);
    return {across(panel).pixelOf(point.value), axis.pixelOf(std::max(heightIn(panel, point), axis.low))};
}

void SweepPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors().field);
    painter.setPen(colors().dimText);
    if (points_.empty())
        return painter.drawText(
            rect(), Qt::AlignCenter | Qt::TextWordWrap,
            isWaiting_ ? tr("Replaying…")
                       : tr("Choose a setting and a range, and press Sweep to replay the scenario at each value."));
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    for (int panel = 0; panel < panelCount; ++panel) paintPanel(painter, panel);
}

void SweepPlot::paintPanel(QPainter& painter, int panel) const {
    const QRectF area = areaOf(panel);
    const double line = fontMetrics().height();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(colors().text);
    painter.drawText(QPointF(area.left(), line - 3),
                     QStringList{tr("Drops and steals"), tr("True peak, dBTP"), tr("Loudness, LUFS")}[panel]);
    painter.setPen(colors().dimText);
    for (const double tick : upward(panel).ticks(line)) {
        const double y = upward(panel).pixelOf(tick);
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), colors().hover);
        painter.drawText(QRectF(area.left() - 86, y - line / 2, 80, line), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(tick));
    }
    for (const double tick : across(panel).ticks(30))
        painter.drawText(QRectF(across(panel).pixelOf(tick) - 40, area.bottom() + 3, 80, line), Qt::AlignHCenter,
                         QString::number(tick));
    if (present_ && *present_ >= low_ && *present_ <= high_) {
        painter.setPen(QPen(colors().dimText, 1, Qt::DashLine));
        const double x = across(panel).pixelOf(*present_);
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    }

    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF curve;
    for (const SweepPoint& point : points_) curve << pixelOf(panel, point);
    painter.setPen(QPen(colors().accent, 1.5));
    painter.drawPolyline(curve);
    painter.setBrush(colors().accent);
    for (const QPointF& pixel : curve) painter.drawEllipse(pixel, 2, 2);
    if (!chosen()) return;
    painter.setPen(QPen(colors().text, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(pixelOf(panel, *chosen()), 5, 5);
}

void SweepPlot::pick(const SweepPoint& point) {
    chosen_ = point.value;
    update();
    emit picked();
}

void SweepPlot::mousePressEvent(QMouseEvent* event) {
    const double x = event->position().x();
    const PlotAxis axis = across(std::clamp(static_cast<int>(x * panelCount / width()), 0, panelCount - 1));
    if (!points_.empty())
        pick(*std::ranges::min_element(
            points_, {}, [&](const SweepPoint& point) { return std::abs(axis.pixelOf(point.value) - x); }));
}

void SweepPlot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    emit applyRequested();
}

void SweepPlot::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) return emit applyRequested();
    if (points_.empty() || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right))
        return QWidget::keyPressEvent(event);
    const std::ptrdiff_t next = chosen() ? chosen() - points_.data() + (event->key() == Qt::Key_Left ? -1 : 1) : 0;
    pick(points_[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(points_) - 1)]);
}

} // namespace cuestack
