#include "ui/waveform/clip_summary.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QPainter>

namespace cuestack {

ClipSummary::ClipSummary(const ShownClip& shown, const WaveView& view, QWidget* parent)
    : QLabel(parent), shown_(shown), view_(view) {
    setTextFormat(Qt::PlainText);
    setAccessibleName(tr("Clip summary"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(&view, &WaveView::viewChanged, this, &ClipSummary::refresh);
    refresh();
}

void ClipSummary::refresh() {
    QStringList parts;
    if (shown_.hasWave()) parts << aboutFile() << aboutPlace();
    parts.removeAll(QString());
    const QString line = parts.join(" · ");
    if (line == text()) return;
    setText(line);
    setToolTip(plainToolTip(line));
}

QString ClipSummary::position(Frames frame) const {
    return positionText(frame, shown_.info().rateHz, view_.rulerUnit());
}

QString ClipSummary::aboutFile() const {
    const AudioInfo& info = shown_.info();
    const QString channels = info.fileChannels == 1   ? tr("mono")
                             : info.fileChannels == 2 ? tr("stereo")
                                                      : tr("%1 channels as stereo").arg(info.fileChannels);
    const QString length =
        view_.rulerUnit() == RulerUnit::Frames ? tr("%1 frames").arg(info.frames) : position(info.frames);
    return tr("%1 kHz %2 · %3").arg(info.rateHz / 1000.0).arg(channels, length);
}

QString ClipSummary::aboutPlace() const {
    const Cue& cue = *shown_.cue();
    const MarkerPlaces places = shown_.places();
    if (const std::optional<Marker> marker = shown_.chosen()) {
        const double fadeMs = marker == Marker::FadeIn ? cue.fadeInMs : cue.fadeOutMs;
        return labelOf(*marker) + ' ' + (isFade(*marker) ? tr("%1 ms").arg(fadeMs) : position(places[*marker]));
    }
    if (!shown_.peaks()->isComplete())
        return tr("reading, %1%").arg(100 * shown_.peaks()->scannedFrames() / shown_.info().frames);
    if (shown_.clip()->startFrame >= places.cut.end) return tr("silent: Start is past the end");
    if (shown_.cursor()) return tr("cursor %1").arg(position(*shown_.cursor()));
    if (!shown_.shows(Marker::LoopStart)) return {};
    return shown_.loops() ? tr("loop %1 to %2").arg(position(places.loop.start), position(places.loop.end))
                          : tr("Loop is off");
}

void ClipSummary::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(colors().dimText);
    // The end is what changes as the designer works.
    painter.drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideLeft, width()));
}

} // namespace cuestack
