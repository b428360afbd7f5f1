#include "ui/waveform/wave_view.h"

#include "models/base/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"
#include "ui/waveform/lanes.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace cuestack {
namespace {

bool isResetKey(const QKeyEvent& event) {
    return event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace;
}

} // namespace

WaveView::WaveView(ShownClip& shown, ClipPlayer& player, QWidget* parent)
    : QWidget(parent), shown_(shown), player_(player) {
    describeControl(this, tr("Waveform"),
                    tr("Click to play from there. Drag to scroll, and turn the wheel to zoom.\n"
                       "Up and Down choose a marker, and Left and Right move it."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumHeight(72);
    connect(&shown, &ShownClip::replaced, this, [this] {
        drag_.reset();
        axis_.fit();
    });
    connect(&shown, &ShownClip::changed, this, &WaveView::fitAxisToFile);
    connect(&shown.samples(), &SampleBlocks::ready, this, qOverload<>(&QWidget::update));
    connect(&player, &ClipPlayer::moved, this, &WaveView::followPlayhead);
    connect(&edgeTimer_, &QTimer::timeout, this, &WaveView::scrollUnderDrag);
    fitAxisToFile();
}

QFont WaveView::smallFont() const {
    QFont smaller = font();
    smaller.setPointSizeF(std::max(8.0, 0.85 * QFontInfo(font()).pointSizeF()));
    return smaller;
}

QRectF WaveView::band(int row) const {
    const double rowHeight = QFontMetrics(smallFont()).height();
    return {axis_.left(), row * rowHeight, axis_.right() - axis_.left(), rowHeight};
}

QRectF WaveView::lanes() const {
    QRectF area = band(2);
    area.setBottom(height());
    return area;
}

MarkerHandles WaveView::handles() const {
    return {shown_, axis_, band(1), lanes(), QFontMetrics(smallFont())};
}

QString WaveView::notice() const {
    if (!shown_.cue() && shown_.isAmongBareFiles())
        return tr("A track that names a file has no gain, cuts or waveform of its own.\nRight-click it on the Stacks "
                  "tab and make it a cue.");
    if (!shown_.cue()) return tr("Select a cue to see its waveform.");
    if (!shown_.clip()) return tr("%1 has no clips. Add one in the inspector.").arg(toQt(shown_.cue()->name));
    const QString file = toQt(shown_.clip()->file);
    if (!shown_.peaks()) return tr("Reading %1…").arg(file);
    if (shown_.hasWave()) return {};
    return tr("Cannot read %1: %2.\nRestore the file, or relink it from Problems.")
        .arg(file, toQt(shown_.peaks()->error()));
}

void WaveView::setRulerUnit(RulerUnit unit) {
    unit_ = unit;
    showView();
}

void WaveView::setFitsHeight(bool fits) {
    fitsHeight_ = fits;
    update();
}

void WaveView::zoom(double factor) {
    const std::optional<Frames> focus = shown_.chosen() ? shown_.places()[*shown_.chosen()] : shown_.cursor();
    const bool isInView = focus && axis_.shows(*focus);
    axis_.zoom(factor, (axis_.left() + axis_.right()) / 2);
    if (isInView) axis_.centreOn(*focus);
    showView();
}

void WaveView::zoomToFit() {
    axis_.fit();
    showView();
}

void WaveView::centreOn(double frame) {
    axis_.centreOn(frame);
    showView();
}

void WaveView::reveal(Frames frame) {
    if (!axis_.shows(frame)) centreOn(frame);
}

void WaveView::fitAxisToFile() {
    axis_.resize(shown_.hasWave() ? shown_.info().frames : 1, margin, width() - 2 * margin);
    if (!shown_.hasWave()) drag_.reset();
    setAccessibleDescription(notice());
    showView();
}

void WaveView::showView() {
    wasPlayheadInView_ = false;
    update();
    emit viewChanged();
}

void WaveView::followPlayhead() {
    update();
    if (player_.playheads().empty() || !shown_.hasWave()) {
        wasPlayheadInView_ = false;
        return;
    }
    // A view of less than a second would only flicker, and one of a marker is being worked in.
    const bool mayTurnPage = !drag_ && !shown_.chosen() && axis_.length() >= shown_.info().rateHz;
    const Frames playhead = player_.playheads().front();
    if (wasPlayheadInView_ && mayTurnPage && !axis_.shows(playhead)) {
        axis_.scrollTo(playhead);
        showView();
    }
    wasPlayheadInView_ = axis_.shows(playhead);
}

void WaveView::resizeEvent(QResizeEvent* /*event*/) {
    fitAxisToFile();
}

void WaveView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors().window);
    if (!shown_.hasWave()) {
        painter.setPen(shown_.peaks() ? colors().error : colors().dimText);
        painter.drawText(rect().adjusted(margin, 0, -margin, 0), Qt::AlignCenter | Qt::TextWordWrap, notice());
        return;
    }
    painter.setFont(smallFont());
    const std::optional<BeatGrid> bars = shown_.bars();
    const double gap = painter.fontMetrics().horizontalAdvance(bars ? "000.00" : "0:00:00.0000") + margin;
    const std::vector<RulerTick> ticks =
        bars ? barTicks(axis_, *bars, gap) : rulerTicks(axis_, shown_.info().rateHz, unit_, gap);
    paintRuler(painter, band(0), axis_, ticks);
    painter.fillRect(band(1).united(lanes()), colors().field);
    if (bars)
        for (const RulerTick& tick : ticks)
            painter.fillRect(QRectF(std::floor(axis_.xOf(tick.frame)), lanes().top(), 1, lanes().height()),
                             colors().outline);
    painter.setPen(hasFocus() ? fainter(colors().accent, 0.5F) : colors().outline);
    painter.drawRect(band(1).united(lanes()).toRect().adjusted(-1, -1, 0, -1));
    const MarkerHandles markers = handles();
    markers.paintLoop(painter);
    paintLanes(painter, lanes(), axis_, shown_, fitsHeight_ ? fittingMagnification(*shown_.peaks()) : 1);
    markers.paint(painter);
    paintPositions(painter);
}

void WaveView::paintPositions(QPainter& painter) const {
    if (const std::optional<Frames> cursor = shown_.cursor(); cursor && axis_.shows(*cursor))
        for (int y = 0; y < height(); y += 4)
            painter.fillRect(QRectF(std::floor(axis_.xOf(*cursor)), y, 1, 2), colors().text);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors().text);
    for (const Frames playhead : player_.playheads()) {
        if (!axis_.shows(playhead)) continue;
        const double x = std::round(axis_.xOf(playhead));
        painter.fillRect(QRectF(x - 1, 0, 2, height()), colors().text);
        painter.drawPolygon(QPolygonF({{x - 5, 0}, {x + 5, 0}, {x, 7}}));
    }
}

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
