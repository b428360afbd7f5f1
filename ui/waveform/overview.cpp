#include "ui/waveform/overview.h"

#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"
#include "ui/waveform/thumbnail.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>

namespace cuestack {

Overview::Overview(const ShownClip& shown, const ClipPlayer& player, WaveView& view, QWidget* parent)
    : QWidget(parent), shown_(shown), player_(player), view_(view) {
    describeControl(this, tr("Overview"), tr("The whole file. Drag to scroll, or double-click to show it all."));
    setFixedHeight(22);
    connect(&view, &WaveView::viewChanged, this, qOverload<>(&QWidget::update));
    connect(&player, &ClipPlayer::moved, this, qOverload<>(&QWidget::update));
}

QRect Overview::strip() const {
    return rect().adjusted(WaveView::margin, 3, -WaveView::margin, -3);
}

TimeAxis Overview::wholeFile() const {
    TimeAxis axis;
    axis.resize(shown_.info().frames, strip().left(), strip().width());
    return axis;
}

void Overview::paintEvent(QPaintEvent* /*event*/) {
    constexpr double narrowestFrame = 3;
    if (!shown_.hasWave()) return;
    QPainter painter(this);
    const QRect area = strip();
    const TimeAxis whole = wholeFile();
    painter.fillRect(area, colors().field);
    paintThumbnail(painter, area.adjusted(0, 1, 0, -1), *shown_.peaks(), shown_.clip(), colors().faintText);
    if (const TimeAxis& seen = view_.axis(); !seen.showsAll()) {
        const double width = std::max(narrowestFrame, std::round(seen.length() / whole.framesPerPixel()));
        const double left = std::min(std::round(whole.xOf(seen.first())), whole.right() - width);
        painter.setPen(colors().accent);
        painter.setBrush(fainter(colors().accent, 0.2F));
        painter.drawRect(QRectF(left + 0.5, area.top() - 0.5, width - 1, area.height() + 1));
    }
    for (const Frames playhead : player_.playheads())
        painter.fillRect(QRectF(std::floor(whole.xOf(playhead)), area.top(), 1, area.height()), colors().text);
}

void Overview::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !shown_.hasWave()) return;
    const TimeAxis& seen = view_.axis();
    const double frame = wholeFile().frameAt(event->position().x());
    gripFrames_ = seen.shows(frame) ? frame - seen.first() - seen.length() / 2 : 0;
    view_.centreOn(frame - gripFrames_);
}

void Overview::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton) && shown_.hasWave())
        view_.centreOn(wholeFile().frameAt(event->position().x()) - gripFrames_);
}

void Overview::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    view_.zoomToFit();
}

} // namespace cuestack
