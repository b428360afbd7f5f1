#include "ui/parts/scatter_ring.h"

#include "ui/parts/row_painter.h"
#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/round_step.h"

#include <QKeyEvent>
#include <QPainterPath>

namespace cuestack {
namespace {

constexpr int ringLegendWidth = 78;

} // namespace

ScatterRing::ScatterRing(ShownParts& shown, const PartActivity& activity) : shown_(shown), activity_(activity) {
    describeControl(this, tr("Scatter ring"),
                    tr("Shots fall between the two circles, around the play or else the listener. Drag either.\n"
                       "Left and Right change the radius, and Up and Down the inner one."));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    connect(&shown, &ShownParts::replaced, this, [this] { shots_.clear(); });
    connect(&shown, &ShownParts::changed, this, qOverload<>(&QWidget::update));
    connect(&activity, &PartActivity::moved, this, &ScatterRing::followShots);
}

QPointF ScatterRing::centre() const {
    return {(width() - ringLegendWidth) / 2.0 + 4, height() / 2.0};
}

double ScatterRing::reach() const {
    const Cue& cue = shown_.sound().settings;
    const double outermost = std::max(cue.radius, cue.minRadius);
    return drag_ ? drag_->reach : outermost > 0 ? outermost * 1.1 : 10;
}

double ScatterRing::pixelsOf(double distance) const {
    return distance / reach() * (std::min(width() - ringLegendWidth, height()) / 2.0 - 2);
}

void ScatterRing::followShots() {
    constexpr std::size_t mostShots = 24;
    for (Shot& shot : shots_) shot.isPlaying = false;
    for (const PartActivity::Voice& voice : activity_.voices()) {
        if (!voice.offset) continue;
        if (const auto known = std::ranges::find(shots_, *voice.offset, &Shot::offset); known != shots_.end())
            known->isPlaying = true;
        else
            shots_.push_back({*voice.offset});
    }
    if (shots_.size() > mostShots) shots_.erase(shots_.begin(), shots_.end() - mostShots);
    update();
}

void ScatterRing::paintEvent(QPaintEvent* /*event*/) {
    const Cue& cue = shown_.sound().settings;
    const double outer = pixelsOf(cue.radius);
    const double inner = pixelsOf(cue.minRadius);
    QPainter painter(this);
    painter.fillRect(rect(), colors().field);
    painter.fillRect(0, 0, 1, height(), colors().outline);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath ring;
    ring.addEllipse(centre(), outer, outer);
    ring.addEllipse(centre(), inner, inner);
    painter.setPen(QPen(colors().accent, hasFocus() ? 2 : 1.2));
    painter.setBrush(fainter(colors().accent, 0.16F));
    painter.drawPath(ring);
    painter.setBrush(colors().field);
    for (const double radius : {inner, outer}) painter.drawEllipse(centre() + QPointF(radius, 0), 3.5, 3.5);
    painter.setPen(QPen(colors().dimText, 1));
    for (const QPointF arm : {QPointF(3, 0), QPointF(0, 3)}) painter.drawLine(centre() - arm, centre() + arm);

    for (const Shot& shot : shots_) {
        // In 3D, a shot is drawn at its true distance, in the direction that its x and y give.
        const Position& at = shot.offset;
        const double angle = std::atan2(-at.y, at.x);
        const QPointF point =
            centre() + pixelsOf(std::hypot(at.x, at.y, at.z)) * QPointF(std::cos(angle), std::sin(angle));
        painter.setPen(shot.isPlaying ? QPen(fainter(colors().good, 0.35F), 6) : QPen(Qt::NoPen));
        painter.setBrush(shot.isPlaying ? colors().good : colors().faintText);
        painter.drawEllipse(point, shot.isPlaying ? 4 : 2, shot.isPlaying ? 4 : 2);
    }

    const QFont small = RowPainter::smallFontOf(font());
    int y = height() / 2 - QFontMetrics(small).height() - fontMetrics().height();
    for (const char* key : {"radius", "min_radius"}) {
        const Field<Cue>& field = fieldOf<Cue>(key);
        for (const bool isValue : {false, true}) {
            painter.setFont(isValue ? font() : small);
            painter.setPen(isValue ? colors().text : colors().dimText);
            painter.drawText(QRect(width() - ringLegendWidth + 4, y, ringLegendWidth, painter.fontMetrics().height()),
                             isValue ? displayText(field, field.get(cue)) : QString(field.label));
            y += painter.fontMetrics().height();
        }
    }
}

void ScatterRing::setRadius(bool isInner, double distance, double step, Gesture gesture) {
    const Cue& cue = shown_.sound().settings;
    const double rounded = std::clamp(roundedTo(distance, step), 0.0, maxMagnitude);
    shown_.setHolder(isInner ? "min_radius" : "radius",
                     {isInner ? std::min(rounded, cue.radius) : std::max(rounded, cue.minRadius)}, gesture);
}

void ScatterRing::mousePressEvent(QMouseEvent* event) {
    const Cue& cue = shown_.sound().settings;
    if (event->button() != Qt::LeftButton || event->position().x() > width() - ringLegendWidth + 4) return;
    const bool isInner = QLineF(centre(), event->position()).length() < pixelsOf(cue.radius + cue.minRadius) / 2;
    drag_ = Drag{isInner, reach()};
}

void ScatterRing::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_ || !event->buttons().testFlag(Qt::LeftButton)) return;
    const double perPixel = 1 / pixelsOf(1);
    setRadius(drag_->isInner, QLineF(centre(), event->position()).length() * perPixel, roundStep(perPixel),
              drag_->gesture);
}

void ScatterRing::mouseReleaseEvent(QMouseEvent* /*event*/) {
    drag_.reset();
    update();
}

void ScatterRing::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool isInner = key == Qt::Key_Up || key == Qt::Key_Down;
    if (!isInner && key != Qt::Key_Left && key != Qt::Key_Right) return QWidget::keyPressEvent(event);
    if (!event->isAutoRepeat()) keyGesture_ = newGesture();
    const Cue& cue = shown_.sound().settings;
    const double step = roundStep(reach() / (event->modifiers().testFlag(Qt::ShiftModifier) ? 400 : 40));
    setRadius(isInner,
              (isInner ? cue.minRadius : cue.radius) + (key == Qt::Key_Up || key == Qt::Key_Right ? step : -step), step,
              keyGesture_);
}

} // namespace cuestack
