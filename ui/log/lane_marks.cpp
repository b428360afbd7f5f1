#include "ui/log/lane_marks.h"

#include "ui/theme/theme.h"

#include <QObject>

namespace cuestack {

void paintLaneMark(QPainter& painter, const QRectF& area, const LaneHistory::Mark& mark, const QStringList& names,
                   int gutterWidth) {
    using Mark = LaneHistory::Mark;
    const QPointF middle = area.center();
    if (mark.kind == Mark::Kind::Dropped) {
        // These, like a delay below, are what was asked for.
        const bool isMeant = mark.opening.reason == Reason::Merged || mark.opening.reason == Reason::Chance;
        painter.setPen(QPen(isMeant ? colors().dimText : colors().error, 1.5));
        for (const double side : {-3, 3}) painter.drawLine(middle + QPointF(side, -3), middle + QPointF(-side, 3));
        return;
    }
    if (mark.kind == Mark::Kind::Waiting) {
        const QColor& color = mark.opening.reason == Reason::Delay ? colors().faintText : colors().warning;
        painter.fillRect(QRectF(area.left(), middle.y() - 0.75, area.width(), 1.5), color);
        painter.fillRect(QRectF(area.left(), middle.y() - 3, 1.5, 6), color);
        return;
    }
    const bool sounds = mark.kind == Mark::Kind::Sounding;
    QColor fill = colors().accent;
    fill.setAlphaF(0.35F);
    painter.setPen(sounds ? QPen(Qt::NoPen) : QPen(colors().dimText, 1, Qt::DashLine));
    painter.setBrush(sounds ? QBrush(fill) : QBrush());
    painter.drawRoundedRect(area, 2, 2);
    if (mark.closing && mark.closing->event == Event::Steal) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colors().warning);
        painter.drawPolygon(QPolygonF{area.topRight(), area.bottomRight(), QPointF(area.right() - 6, middle.y())});
    }
    const QRectF inside = area.adjusted(area.left() < gutterWidth ? 8 : 3, -1, -1, 1);
    if (inside.width() < 12 || names.isEmpty()) return;
    QStringList texts = names;
    if (!sounds)
        texts.prepend(names.front() +
                      (mark.kind == Mark::Kind::Virtual ? QObject::tr(", virtual") : QObject::tr(", paused")));
    const auto text = std::ranges::find_if(
        texts, [&](const QString& form) { return painter.fontMetrics().horizontalAdvance(form) <= inside.width(); });
    if (text == texts.end()) return;
    painter.setPen(sounds ? colors().text : colors().dimText);
    painter.drawText(inside, Qt::AlignVCenter | Qt::TextSingleLine, *text);
}

} // namespace cuestack
