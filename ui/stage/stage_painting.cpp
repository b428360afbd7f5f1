#include "models/qt_text.h"
#include "ui/stage/stage_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/round_step.h"

#include <QPainter>

namespace cuestack {

void StageView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors().field);
    paintFloor(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintListener(painter);
    for (const Stage::Sound& sound : stage_.sounds()) paintSound(painter, sound);
    if (!stage_.sounds().empty()) return;
    painter.setPen(colors().dimText);
    painter.drawText(rect().adjusted(12, 16, -12, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                     tr("Select cues and press Add selected, or drag them here from the Cues tab.\nThen drag them, or "
                        "the listener, and hear them move."));
}

void StageView::paintFloor(QPainter& painter) const {
    const double step = roundStep(50 / pixelsPerUnit());
    const double pixels = step * pixelsPerUnit();
    const QPointF origin = pixelOf({});
    QColor grid = colors().hover;
    grid.setAlphaF(0.6F);
    for (int line = -1; line * pixels < std::max(width(), height()) + pixels; ++line) {
        painter.fillRect(QRectF(std::round(std::fmod(origin.x(), pixels) + line * pixels), 0, 1, height()), grid);
        painter.fillRect(QRectF(0, std::round(std::fmod(origin.y(), pixels) + line * pixels), width(), 1), grid);
    }
    painter.fillRect(QRectF(std::round(origin.x()), 0, 1, height()), colors().outline);
    painter.fillRect(QRectF(0, std::round(origin.y()), width(), 1), colors().outline);
    painter.setPen(colors().dimText);
    painter.drawText(rect().adjusted(8, 0, 0, -6), Qt::AlignBottom, tr("A square is %1").arg(step));
}

void StageView::paintListener(QPainter& painter) const {
    const QColor color = chosen_ ? colors().dimText : colors().text;
    painter.setPen(QPen(color, 1.5));
    painter.drawLine(pixelOf(stage_.listener()), nosePixel());
    painter.setBrush(color);
    painter.drawEllipse(nosePixel(), 3, 3);
    painter.save();
    painter.translate(pixelOf(stage_.listener()));
    painter.rotate(stage_.headingDegrees());
    for (const double side : {-1, 1}) painter.drawRoundedRect(QRectF(side * 11 - 1.5, -4, 3, 8), 1.5, 1.5);
    painter.setBrush(colors().raised);
    painter.drawEllipse(QPointF(), 9, 9);
    painter.restore();
}

void StageView::paintSound(QPainter& painter, const Stage::Sound& sound) const {
    const Cue* cue = workspace_.catalog().cues.find(sound.cue);
    if (!cue) return;
    const QPointF at = pixelOf(sound.position);
    const bool isChosen = chosen_ == sound.number;
    const bool hasFalloff = !cue->falloff.empty() && cue->space != Space::None;
    if (isChosen && hasFalloff) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(colors().outline, 1));
        constexpr double widestRingPixels = 20'000;
        for (const Point point : cue->falloff)
            if (const double radius = point.x * pixelsPerUnit(); radius < widestRingPixels)
                painter.drawEllipse(at, radius, radius);
    }
    const std::optional<Stage::Silence> silence = stage_.silenceOf(sound);
    painter.setPen(QPen(isChosen ? colors().text : colors().accent, 1.5));
    painter.setBrush(stage_.isOn() && !silence ? colors().accent : colors().field);
    painter.drawEllipse(at, 7, 7);

    QString note = cue->space == Space::None
                       ? tr("ignores its place")
                       : tr("%1 away").arg(QString::number(stage_.distanceOf(sound), 'g', 3).toDouble());
    if (hasFalloff) {
        const double gain = valueAt(cue->falloff, stage_.distanceOf(sound));
        note += gain > 0 ? ", " + QString::number(20 * std::log10(gain), 'f', 1) + " dB" : tr(", silent");
    }
    if (silence) note = silence->word;
    const QRectF line(at.x() - 100, at.y() + 9, 200, fontMetrics().height());
    painter.setPen(colors().text);
    painter.drawText(line, Qt::AlignHCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(toQt(cue->name), Qt::ElideMiddle, 200));
    painter.setPen(silence ? colors().warning : colors().dimText);
    painter.drawText(line.translated(0, line.height() - 2), Qt::AlignHCenter, note);
}

} // namespace cuestack
