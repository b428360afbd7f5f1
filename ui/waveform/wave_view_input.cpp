#include "ui/waveform/wave_view.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

namespace cuestack {
namespace {

bool isResetKey(const QKeyEvent& event) {
    return event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace;
}

} // namespace

bool WaveView::event(QEvent* event) {
    // Here Delete means the marker. It must never fall through to the window, where it deletes the cue.
    if (event->type() == QEvent::ShortcutOverride && isResetKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::ToolTip) {
        const auto& help = *static_cast<QHelpEvent*>(event);
        QToolTip::showText(help.globalPos(), toolTipAt(help.pos()), this);
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto& pinch = *static_cast<QNativeGestureEvent*>(event);
        if (pinch.gestureType() == Qt::ZoomNativeGesture) axis_.zoom(std::exp(pinch.value()), pinch.position().x());
        showView();
        return true;
    }
    return QWidget::event(event);
}

QString WaveView::toolTipAt(QPointF point) const {
    if (!shown_.hasWave()) return {};
    const std::optional<Marker> marker = handles().at(point);
    if (!marker) return toolTip();
    return plainToolTip(
        tr("%1: drag it, with Shift for fine moves. Click it and press Backspace to reset it.").arg(labelOf(*marker)));
}

void WaveView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !shown_.hasWave()) return;
    const double x = event->position().x();
    const std::optional<Marker> marker = handles().at(event->position());
    if (marker) shown_.choose(marker);
    if (marker && event->modifiers().testFlag(Qt::AltModifier)) return shown_.reset(*marker);
    drag_ = {marker, x, x, axis_.frameAt(x), marker ? static_cast<double>(shown_.places()[*marker]) : 0};
}

void WaveView::mouseMoveEvent(QMouseEvent* event) {
    constexpr int edgeTickMs = 30;
    const double x = event->position().x();
    // A dialog that opens in mid-drag swallows the release.
    if (!event->buttons().testFlag(Qt::LeftButton)) drag_.reset();
    if (!drag_)
        return setCursor(shown_.hasWave() && handles().at(event->position()) ? Qt::SizeHorCursor : Qt::ArrowCursor);

    const int slack = drag_->marker ? 2 : QApplication::startDragDistance();
    if (!drag_->hasMoved && std::abs(x - drag_->pressX) < slack) return;
    drag_->hasMoved = true;
    drag_->isFine = event->modifiers().testFlag(Qt::ShiftModifier);
    const double distance = x - std::exchange(drag_->x, x);
    if (drag_->marker) {
        if (!edgeTimer_.isActive()) edgeTimer_.start(edgeTickMs);
        dragMarker();
    } else {
        setCursor(Qt::ClosedHandCursor);
        axis_.scrollBy(-distance);
        showView();
    }
}

void WaveView::dragMarker() {
    // Counted in frames, so that the view may scroll and zoom under the pointer.
    const double pointerFrame = axis_.frameAt(drag_->x);
    drag_->markerFrame += (pointerFrame - std::exchange(drag_->pointerFrame, pointerFrame)) * (drag_->isFine ? 0.1 : 1);
    shown_.drag(*drag_->marker, std::llround(drag_->markerFrame), drag_->gesture);
}

void WaveView::scrollUnderDrag() {
    if (!drag_ || !drag_->marker) return edgeTimer_.stop();
    const double first = axis_.first();
    axis_.scrollBy(drag_->x - std::clamp(drag_->x, axis_.left(), axis_.right()));
    if (axis_.first() == first) return;
    showView();
    dragMarker();
}

void WaveView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const std::optional<Drag> ended = std::exchange(drag_, std::nullopt);
    if (!ended || ended->marker) return;
    unsetCursor();
    if (ended->hasMoved) return;
    shown_.setCursor(std::llround(axis_.frameAt(ended->pressX)));
    player_.playFromClick(*shown_.cursor());
}

void WaveView::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    const QPoint angle = event->angleDelta();
    const bool isSideways = std::abs(angle.x()) > std::abs(angle.y());
    if (isSideways || event->modifiers().testFlag(Qt::ShiftModifier))
        axis_.scrollBy(-(isSideways ? angle.x() : angle.y()) / notch * (axis_.right() - axis_.left()) / 10);
    else
        axis_.zoom(std::exp2(angle.y() / notch / 2), std::clamp(event->position().x(), axis_.left(), axis_.right()));
    showView();
}

void WaveView::nudge(int direction, const QKeyEvent& event) {
    const bool isFine = event.modifiers().testFlag(Qt::ShiftModifier);
    const Frames distance = direction * (isFine ? 1 : std::max<Frames>(1, std::llround(axis_.framesPerPixel())));
    if (const std::optional<Marker> marker = shown_.chosen()) {
        // A key that is held down makes one undo step.
        if (!event.isAutoRepeat()) nudging_ = newGesture();
        shown_.nudge(*marker, distance, nudging_);
        reveal(shown_.places()[*marker]);
    } else {
        shown_.setCursor(shown_.cursor().value_or(std::llround(axis_.first())) + distance);
        reveal(*shown_.cursor());
    }
}

void WaveView::chooseNext(int direction) {
    // After the last marker comes the cursor.
    std::vector<std::optional<Marker>> ring{std::nullopt};
    for (const Marker marker : allMarkers)
        if (shown_.shows(marker)) ring.emplace_back(marker);
    const auto index = std::ranges::find(ring, shown_.chosen()) - ring.begin();
    shown_.choose(ring[(index + direction + std::ssize(ring)) % std::ssize(ring)]);
    if (shown_.chosen()) reveal(shown_.places()[*shown_.chosen()]);
}

void WaveView::keyPressEvent(QKeyEvent* event) {
    if (!shown_.hasWave()) return QWidget::keyPressEvent(event);
    const std::optional<Marker> chosen = shown_.chosen();
    if (chosen && isResetKey(*event)) return shown_.reset(*chosen);
    switch (event->key()) {
    case Qt::Key_Left: return nudge(-1, *event);
    case Qt::Key_Right: return nudge(1, *event);
    case Qt::Key_Up: return chooseNext(-1);
    case Qt::Key_Down: return chooseNext(1);
    case Qt::Key_Home: return centreOn(0);
    case Qt::Key_End: return centreOn(shown_.info().frames);
    case Qt::Key_PageUp: return centreOn(axis_.first() - axis_.length() / 2);
    case Qt::Key_PageDown: return centreOn(axis_.first() + axis_.length() * 3 / 2);
    case Qt::Key_Return:
    case Qt::Key_Enter: return player_.playFrom(shown_.cursor().value_or(0));
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace cuestack
