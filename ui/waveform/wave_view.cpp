#include "ui/waveform/wave_view.h"

#include "models/base/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"
#include "ui/waveform/lanes.h"
#include "ui/widgets/controls.h"

#include <QPainter>

namespace cuestack {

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

} // namespace cuestack
