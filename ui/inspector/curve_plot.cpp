#include "ui/inspector/curve_plot.h"

#include "engine/catalog/queries/parameter_values.h"
#include "models/base/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QPainter>

namespace cuestack {
namespace {

/// What is shown unless a point lies outside it.
PlotAxis usualRangeOf(const Curve* curve) {
    if (!curve) return {0, 1};
    switch (curve->target) {
    case CurveTarget::GainDb: return {-48, 12};
    case CurveTarget::Pan: return {-1, 1};
    case CurveTarget::PitchSt: return {-12, 12};
    case CurveTarget::LowpassHz: break;
    }
    return {50, openLowpassHz, true};
}

bool isPlotKey(const QKeyEvent& key) {
    return QList<int>{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Insert, Qt::Key_Delete}.contains(
               key.key()) &&
           !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

} // namespace

CurvePlot::CurvePlot(Workspace& workspace, Edit edit) : workspace_(workspace), edit_(std::move(edit)) {
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(160, 90);
    describeControl(this, tr("Curve"),
                    tr("Drag a point; Shift keeps it upright. Double-click to add or remove one.\n"
                       "Left and Right choose a point, Up and Down move it, Insert adds one, Delete removes it."));
    connect(&workspace.audition, &Audition::parameterChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace.stage, &Stage::changed, this, qOverload<>(&QWidget::update));
}

void CurvePlot::showCurve(const std::optional<CurveRef>& curve, const SettingsRef& selected, const QString& advice) {
    // A drag goes on when its first step makes an inherited curve the selection's own.
    const bool isSame = curve && curve_ && curve->index == curve_->index && selected == selected_;
    curve_ = curve;
    selected_ = selected;
    if (!isSame) {
        chosen_ = 0;
        drag_.reset();
    }
    advice_ = advice;
    if (curve_) chosen_ = std::min(chosen_, points().size() - 1);
    fitAxes();
}

std::optional<ParameterId> CurvePlot::parameter() const {
    const Curve* curve = curveAt(workspace_.catalog(), *curve_);
    return curve ? workspace_.catalog().find<Parameter>(curve->parameter) : std::nullopt;
}

std::span<const std::string> CurvePlot::labels() const {
    const std::optional<ParameterId> id = parameter();
    return id ? workspace_.catalog().parameters[*id].labels : std::span<const std::string>();
}

QRectF CurvePlot::plotArea() const {
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("-00.00 st") + 12, 12, -16,
                                   -fontMetrics().height() - 10);
}

// The axes stand still under a drag.
void CurvePlot::fitAxes() {
    update();
    if (!curve_ || drag_) return;
    const Curve* curve = curveAt(workspace_.catalog(), *curve_);
    xAxis_ = {points().front().x, points().back().x};
    if (const auto id = parameter()) {
        const auto [low, high] = rangeOf(workspace_.catalog().parameters[*id]);
        const double margin = labels().empty() ? 0 : 0.5;
        xAxis_ = {std::min(xAxis_.low, low - margin), std::max(xAxis_.high, high + margin)};
    } else if (!curve) {
        xAxis_ = {0, xAxis_.high * 1.25};
    }
    if (xAxis_.high - xAxis_.low < 1e-6) xAxis_.high = xAxis_.low + 1;
    yAxis_ = usualRangeOf(curve);
    for (const Point point : points()) {
        yAxis_.low = std::min(yAxis_.low, point.y);
        yAxis_.high = std::max(yAxis_.high, point.y);
    }
    const QRectF area = plotArea();
    std::tie(xAxis_.lowPixel, xAxis_.highPixel) = std::pair(area.left(), area.right());
    std::tie(yAxis_.lowPixel, yAxis_.highPixel) = std::pair(area.bottom(), area.top());
}

void CurvePlot::resizeEvent(QResizeEvent* /*event*/) {
    fitAxes();
}

QPointF CurvePlot::pixelOf(Point point) const {
    return {xAxis_.pixelOf(point.x), yAxis_.pixelOf(point.y)};
}

Point CurvePlot::pointAt(QPointF pixel) const {
    const double x = std::clamp(xAxis_.valueAt(pixel.x()), xAxis_.low, xAxis_.high);
    return {labels().empty() ? x : std::clamp(std::round(x) + 0.0, 0.0, static_cast<double>(labels().size() - 1)),
            std::clamp(yAxis_.valueAt(pixel.y()), yAxis_.low, yAxis_.high)};
}

std::optional<std::size_t> CurvePlot::pointNear(QPointF pixel) const {
    constexpr double reachPixels = 9;
    const auto distanceTo = [&](Point point) { return QLineF(pixelOf(point), pixel).length(); };
    const auto nearest = std::ranges::min_element(points(), {}, distanceTo);
    return distanceTo(*nearest) <= reachPixels ? std::optional<std::size_t>(nearest - points().begin()) : std::nullopt;
}

QPolygonF CurvePlot::line() const {
    const Curve* curve = curveAt(workspace_.catalog(), *curve_);
    Point last{xAxis_.low, points().front().y};
    QPolygonF pixels{pixelOf(last)};
    for (const Point point : points()) {
        const int steps = curve ? static_cast<int>(std::min(pixelOf(point).x() - pixelOf(last).x(), 4096.0)) : 0;
        for (int step = 1; step < steps; ++step) {
            const double x = std::lerp(last.x, point.x, static_cast<double>(step) / steps);
            pixels += pixelOf({x, curve->at(x)});
        }
        pixels += pixelOf(last = point);
    }
    return pixels << pixelOf({xAxis_.high, last.y});
}

void CurvePlot::paintGrid(QPainter& painter) const {
    const PointFields& fields = pointFieldsOf(workspace_.catalog(), *curve_);
    const QRectF area = plotArea();
    constexpr int tickPixels = 70;
    const std::span<const std::string> names = labels();
    std::vector<double> ticks = names.empty() ? xAxis_.ticks(tickPixels) : std::vector<double>();
    const double labelPixels = std::max(xAxis_.pixelOf(1) - xAxis_.pixelOf(0), 1e-3);
    const auto stride = static_cast<std::size_t>(std::ceil(tickPixels / labelPixels));
    for (std::size_t place = 0; place < names.size(); place += stride) ticks.push_back(static_cast<double>(place));
    const double room = names.empty() ? 80 : labelPixels * static_cast<double>(stride);
    for (const double x : ticks) {
        const double at = std::round(xAxis_.pixelOf(x));
        painter.fillRect(QRectF(at, area.top(), 1, area.height()), colors().hover);
        painter.setPen(colors().dimText);
        const QString text = names.empty() ? displayText(fields.x, x) : toQt(names[static_cast<std::size_t>(x)]);
        painter.drawText(QRectF(at - room / 2, area.bottom() + 6, room, fontMetrics().height()), Qt::AlignCenter,
                         fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(room)));
    }
    for (const double y : yAxis_.ticks(fontMetrics().height() + 4)) {
        const double at = std::round(yAxis_.pixelOf(y));
        painter.fillRect(QRectF(area.left(), at, area.width(), 1),
                         Value(y) == fields.y.defaultValue ? colors().outline : colors().hover);
        painter.setPen(colors().dimText);
        painter.drawText(QRectF(0, at - 10, area.left() - 9, 20), Qt::AlignRight | Qt::AlignVCenter,
                         displayText(fields.y, y));
    }
}

void CurvePlot::paintReadings(QPainter& painter) const {
    const Curve* curve = curveAt(workspace_.catalog(), *curve_);
    const std::optional<ParameterId> id = parameter();
    std::vector<double> readings;
    const Stage& stage = workspace_.stage;
    for (const Stage::Sound& sound : stage.sounds()) {
        if (selected_.record != Subject(sound.cue) || !stage.isOn()) continue;
        if (id && sound.values.contains(*id))
            readings.push_back(sound.values.at(*id));
        else if (!curve || (id && workspace_.catalog().parameters[*id].fromDistance))
            readings.push_back(stage.distanceOf(sound));
    }
    if (id && readings.empty()) readings.push_back(workspace_.audition.valueOf(*id));
    for (const double reading : readings) {
        const double x = std::clamp(reading, xAxis_.low, xAxis_.high);
        const QPointF at = pixelOf({x, curve ? curve->at(x) : valueAt(points(), x)});
        painter.setPen(QPen(colors().good, 1, Qt::DashLine));
        painter.drawLine(QLineF(at.x(), plotArea().top(), at.x(), plotArea().bottom()));
        painter.setBrush(colors().good);
        painter.drawEllipse(at, 2.5, 2.5);
    }
}

void CurvePlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors().field);
    if (!curve_) {
        painter.setPen(colors().dimText);
        painter.drawText(rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, advice_);
        return;
    }
    paintGrid(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool isInherited = curve_->owner != selected_ && !curve_->isNamedFalloff();
    painter.setPen(QPen(isInherited ? colors().dimText : colors().accent, 2));
    painter.drawPolyline(line());
    paintReadings(painter);
    for (std::size_t index = 0; index < points().size(); ++index) {
        const bool isChosen = index == chosen_;
        painter.setPen(QPen(isChosen && hasFocus() ? colors().text : colors().accent, 1.5));
        painter.setBrush(isChosen ? colors().accent : colors().field);
        painter.drawEllipse(pixelOf(points()[index]), isChosen ? 5 : 4, isChosen ? 5 : 4);
    }
}

void CurvePlot::choose(std::size_t index) {
    chosen_ = std::min(index, points().size() - 1);
    update();
    emit chosenChanged();
}

void CurvePlot::add(Point point) {
    std::size_t index = 0;
    const auto change = [&](Catalog& draft, const CurveRef& curve) { index = addPoint(draft, curve, point); };
    if (edit_(tr("Add point"), change, Gesture::None) && curve_) choose(index);
}

void CurvePlot::moveChosen(Point to, Gesture gesture) {
    const auto change = [&](Catalog& draft, const CurveRef& curve) { movePoint(draft, curve, chosen_, to); };
    edit_(tr("Move point"), change, gesture);
}

void CurvePlot::removeChosen() {
    drag_.reset();
    const auto change = [&](Catalog& draft, const CurveRef& curve) { removePoint(draft, curve, chosen_); };
    edit_(tr("Remove point"), change, Gesture::None);
}

void CurvePlot::mousePressEvent(QMouseEvent* event) {
    const auto index = curve_ && event->button() == Qt::LeftButton ? pointNear(event->position()) : std::nullopt;
    if (!index) return;
    choose(*index);
    drag_ = Drag{event->position(), points()[*index]};
}

void CurvePlot::mouseMoveEvent(QMouseEvent* event) {
    // A question asked in mid-drag swallows the release.
    if (!event->buttons().testFlag(Qt::LeftButton)) return mouseReleaseEvent(event);
    if (!drag_) return;
    const QPointF moved = event->position() - drag_->pressedAt;
    if (!std::exchange(drag_->hasMoved, drag_->hasMoved || moved.manhattanLength() >= 3) && !drag_->hasMoved) return;
    Point to = pointAt(pixelOf(drag_->from) + moved);
    // An end that is only being raised or lowered should stay where it is.
    if (std::abs(moved.x()) < 4 || event->modifiers().testFlag(Qt::ShiftModifier)) to.x = drag_->from.x;
    if (moved.y() == 0) to.y = drag_->from.y;
    moveChosen(to, drag_->gesture);
}

void CurvePlot::mouseReleaseEvent(QMouseEvent* /*event*/) {
    drag_.reset();
    fitAxes();
}

void CurvePlot::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!curve_ || event->button() != Qt::LeftButton) return;
    if (const auto index = pointNear(event->position())) {
        choose(*index);
        removeChosen();
    } else {
        add(pointAt(event->position()));
    }
}

bool CurvePlot::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !curve_ || !isPlotKey(*static_cast<QKeyEvent*>(event)))
        return QWidget::event(event);
    event->accept();
    return true;
}

void CurvePlot::keyPressEvent(QKeyEvent* event) {
    if (!curve_ || !isPlotKey(*event)) return event->ignore();
    const Point point = points()[chosen_];
    switch (event->key()) {
    case Qt::Key_Left: return choose(std::max<std::size_t>(chosen_, 1) - 1);
    case Qt::Key_Right: return choose(chosen_ + 1);
    case Qt::Key_Delete: return removeChosen();
    case Qt::Key_Insert: {
        const std::size_t other = chosen_ + 1 < points().size() ? chosen_ + 1 : std::max<std::size_t>(chosen_, 1) - 1;
        return add(pointAt((pixelOf(point) + pixelOf(points()[other])) / 2));
    }
    default:
        if (!event->isAutoRepeat()) keyGesture_ = newGesture();
        const double pixels =
            (event->key() == Qt::Key_Up ? -1 : 1) * (event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : 4);
        moveChosen({point.x, yAxis_.valueAt(yAxis_.pixelOf(point.y) + pixels)}, keyGesture_);
    }
}

} // namespace cuestack
