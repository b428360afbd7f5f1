#include "ui/parts/row_painter.h"

#include "models/base/qt_text.h"
#include "models/parts/mode_edits.h"
#include "ui/parts/part_wave.h"
#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"

namespace cuestack {

QFont RowPainter::smallFontOf(QFont font) {
    font.setPointSizeF(std::max(8.0, 0.85 * QFontInfo(font).pointSizeF()));
    return font;
}

QString RowPainter::noteOf(const PartRow& row) {
    const SoundNode& sound = *row.sound;
    switch (sound.fault) {
    case SoundNode::Fault::UnknownName: return QObject::tr("no such cue");
    case SoundNode::Fault::Cycle: return QObject::tr("plays itself");
    case SoundNode::Fault::TooDeep:
    case SoundNode::Fault::TooMany: return QObject::tr("past the limit");
    case SoundNode::Fault::None: break;
    }
    const Cue& cue = sound.settings;
    const QString mode = QString(choiceOf(modeOf(*row.written, sound)).label).toLower();
    QStringList notes;
    if (row.step == PartPath::tail) notes += QObject::tr("tail");
    if (row.written->cue) notes += QObject::tr("cue");
    if (!sound.parts.empty() || holdsParts(*row.written))
        notes += QObject::tr("%1 ×%2").arg(mode).arg(sound.parts.size());
    else if (cue.clips.size() != 1)
        notes += counted(std::ssize(cue.clips), QObject::tr("clip"), QObject::tr("clips"));
    if (cue.chancePercent < 100) notes += QString::number(cue.chancePercent) + '%';
    return notes.join(" · ");
}

void RowPainter::paintInLane(QPainter& painter, const QRect& band,
                             const std::function<void(const QRectF&)>& paint) const {
    painter.save();
    painter.setClipRect(band.adjusted(geometry.laneLeft, 0, 0, 0));
    painter.translate(geometry.laneLeft - geometry.laneScroll, 0);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFontOf(font));
    paint(QRectF(0, band.top(), geometry.laneWidth, band.height()));
    painter.restore();
}

void RowPainter::paintHeading(QPainter& painter) const {
    const QRect band(0, 0, geometry.width, geometry.headingHeight);
    QString parts = counted(std::ssize(shown.sound().parts), QObject::tr("part"), QObject::tr("parts"));
    if (!shown.filter().isEmpty())
        parts = QObject::tr("%1 of %2").arg(std::ranges::count_if(shown.rows(), &PartRow::isPart)).arg(parts);
    painter.setFont(smallFontOf(font));
    painter.setPen(colors().dimText);
    painter.drawText(band.adjusted(RowGeometry::nameLeft, 0, 0, 0), Qt::AlignVCenter,
                     holdsParts(shown.written()) ? parts : QString());
    painter.drawText(band.adjusted(geometry.controlsLeft + 4, 0, 0, 0), Qt::AlignVCenter, QObject::tr("Gain"));
    paintInLane(painter, band, [&](const QRectF& area) { lane.paintHeading(painter, area); });
    painter.fillRect(0, band.bottom(), band.width(), 1, colors().outline);
}

void RowPainter::paintName(QPainter& painter, const PartRow& row, const QRect& band) const {
    const bool isPlaying = activity.isPlaying(row);
    const bool isBroken = row.sound->fault != SoundNode::Fault::None;
    const QIcon icon = isBroken    ? themedIcon("error", &ThemeColors::error)
                       : isPlaying ? themedIcon("speaker", &ThemeColors::good)
                                   : themedIcon("play", &ThemeColors::faintText);
    icon.paint(&painter, QRect(7, band.center().y() - 6, 14, 14));

    QRect area(QPoint(RowGeometry::nameLeft, band.top()), QPoint(geometry.controlsLeft - 6, band.bottom()));
    const QFontMetrics metrics(font);
    const QFontMetrics small(smallFontOf(font));
    const QString note = noteOf(row);
    const QString title = metrics.elidedText(row.title, Qt::ElideMiddle, area.width());
    QRect noteArea = area.adjusted(metrics.horizontalAdvance(title) + 7, 1, 0, 0);
    if (const int spare = band.height() - metrics.height() - small.height(); spare >= 0 && !note.isEmpty()) {
        area = {area.left(), band.top() + spare / 2, area.width(), metrics.height()};
        noteArea = {area.left(), area.bottom(), area.width(), small.height()};
    }
    QFont titleFont = font;
    titleFont.setStrikeOut(row.isSilenced);
    painter.setFont(titleFont);
    painter.setPen(row.isSilenced ? colors().dimText : colors().text);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine, title);
    painter.setFont(smallFontOf(font));
    painter.setPen(isBroken ? colors().error : colors().dimText);
    painter.drawText(noteArea, Qt::AlignVCenter, small.elidedText(note, Qt::ElideRight, noteArea.width()));
}

void RowPainter::paint(QPainter& painter) const {
    paintHeading(painter);
    const std::optional<std::size_t> current = shown.currentRow();
    for (std::size_t index = geometry.firstRow; index < std::min(geometry.endRow, shown.rows().size()); ++index) {
        const PartRow& row = shown.rows()[index];
        const QRect band(0, geometry.topOf(index), geometry.width, geometry.rowPixels);
        const QRect sunken = band.adjusted(geometry.waveLeft, 0, 0, 0);
        painter.fillRect(band, shown.isChosen(row) ? colors().selection
                               : index % 2         ? colors().stripe
                                                   : colors().window);
        painter.fillRect(sunken, colors().field);
        if (shown.isChosen(row)) painter.fillRect(sunken, fainter(colors().selection, 0.45F));
        painter.fillRect(sunken.left(), band.bottom(), sunken.width(), 1, fainter(colors().outline, 0.45F));
        if (row.step == PartPath::tail) painter.fillRect(0, band.top(), band.width(), 1, colors().faintText);
        if (hasFocus && index == current) painter.fillRect(0, band.top(), 2, band.height(), colors().accent);
        paintName(painter, row, band);

        if (!lane.isTimeline()) {
            const SoundLayout& layout = shown.layoutOf(row);
            const QRectF wave(QPoint(geometry.waveLeft + 5, band.top() + 4),
                              QPoint(geometry.laneLeft - 6, band.bottom() - 3));
            if (layout.seconds > 0)
                paintPartWave(painter, wave,
                              {layout.startSeconds, layout.endSeconds(), false, wave.left(), wave.right()}, row, shown,
                              activity);
            painter.fillRect(geometry.laneLeft - 1, band.top(), 1, band.height(), colors().outline);
        }
        paintInLane(painter, band, [&](const QRectF& area) {
            if (row.isPart() || lane.isTimeline()) return lane.paintRow(painter, row, area);
            painter.setPen(colors().dimText);
            painter.drawText(area.adjusted(geometry.laneScroll + 8, 0, 0, 0), Qt::AlignVCenter,
                             QObject::tr("Plays when the cue is stopped"));
        });
    }
}

} // namespace cuestack
