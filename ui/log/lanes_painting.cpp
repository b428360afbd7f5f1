#include "models/base/qt_text.h"
#include "models/scenarios/replay/lane_words.h"
#include "ui/log/lanes_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/round_step.h"

#include <QPainter>
#include <QScrollBar>

namespace cuestack {

void LanesView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    if (bands_.empty()) {
        painter.setPen(colors().dimText);
        painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Play a stack, or select cues and press Fire. Each stack's plays, waits, drops and steals "
                            "appear here."));
        return;
    }
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Band& band : bands_) paintBand(painter, band);
}

void LanesView::paintRuler(QPainter& painter) const {
    const double step = roundStep(static_cast<double>(spanFrames_) / outputRateHz / 10);
    const auto last = static_cast<std::int64_t>(static_cast<double>(rightFrame()) / outputRateHz / step);
    for (std::int64_t tick = last; tick >= 0; --tick) {
        const double seconds = static_cast<double>(tick) * step;
        const double x = std::round(pixelOf(framesFromMs(1000 * seconds)));
        if (x < gutterWidth()) break;
        painter.fillRect(QRectF(x, 0, 1, viewport()->height()), colors().hover);
        painter.setPen(colors().dimText);
        painter.drawText(QPointF(x + 4, painter.fontMetrics().ascent()),
                         QString::number(seconds, 'f', step < 1 ? 1 : 0) + " s");
    }
}

void LanesView::paintBand(QPainter& painter, const Band& band) const {
    const auto lane = history_.lanes().find(band.stack);
    if (lane == history_.lanes().end()) return;
    const int top = band.top - verticalScrollBar()->value();
    const QRect belowRuler = viewport()->rect().adjusted(0, fontMetrics().height(), 0, 0);
    painter.setClipRect(belowRuler);
    const auto label = [&](int inBand, const QString& text, const QColor& color, int indent) {
        const QRect area(indent, top + inBand - 1, gutterWidth() - indent - 6, rowPixels_);
        painter.setPen(color);
        painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width()));
    };
    // The name stays in sight while any of the stack's plays are.
    const bool isPointedAt = pointedAt_ == band.stack;
    label(std::clamp(belowRuler.top() - top, 0, slotsHeightOf(band) - rowPixels_),
          band.stack.empty() ? tr("no stack") : toQt(band.stack),
          isPointedAt ? colors().warning : (band.stack.empty() ? colors().dimText : colors().text), 10);
    if (isPointedAt) painter.fillRect(QRect(3, top, 2, heightOf(band) - 1), colors().warning);
    if (band.hasWaits) label(slotsHeightOf(band), tr("waiting"), colors().dimText, 20);
    if (band.drops > 0) label(heightOf(band) - rowPixels_, tr("%1 dropped").arg(band.drops), colors().dimText, 20);
    painter.fillRect(QRect(0, top + heightOf(band) + 1, viewport()->width(), 1), colors().hover);

    std::map<std::string, QStringList> names;
    if (slotHeightOf(band) == rowPixels_) names = shortNamesIn(lane->second);
    const QRect timeline = belowRuler.adjusted(gutterWidth(), 0, 0, 0);
    painter.setClipRect(timeline);
    QRect lastDrop;
    for (const Mark& mark : lane->second.marks) {
        const QRectF area = rectOf(band, mark);
        // A crowd's drops fall on one pixel.
        const bool isHidden =
            mark.kind == Mark::Kind::Dropped && std::exchange(lastDrop, area.toRect()) == area.toRect();
        if (!isHidden && area.intersects(timeline))
            paintMark(painter, area & QRectF(timeline).adjusted(-4, -20, 4, 20), mark, names[mark.opening.cue]);
    }
    if (!chosen_ || chosen_->opening.stack != band.stack) return;
    for (const Mark& mark : lane->second.marks) {
        if (mark.opening != chosen_->opening) continue;
        painter.setPen(QPen(colors().text, 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(
            rectOf(band, mark).adjusted(-1.5, -0.5, 1.5, 0.5) & QRectF(timeline).adjusted(-4, -20, 4, 20), 2, 2);
    }
}

void LanesView::paintMark(QPainter& painter, const QRectF& area, const Mark& mark, const QStringList& names) const {
    const QPointF middle = area.center();
    if (mark.kind == Mark::Kind::Dropped) {
        // A merge, like a delay below, is the stack doing as it was asked.
        painter.setPen(QPen(mark.opening.reason == Reason::Merged ? colors().dimText : colors().error, 1.5));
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
    const QRectF inside = area.adjusted(area.left() < gutterWidth() ? 8 : 3, -1, -1, 1);
    if (inside.width() < 12 || names.isEmpty()) return;
    QStringList texts = names;
    if (!sounds) texts.prepend(names.front() + (mark.kind == Mark::Kind::Virtual ? tr(", virtual") : tr(", paused")));
    const auto text = std::ranges::find_if(
        texts, [&](const QString& form) { return painter.fontMetrics().horizontalAdvance(form) <= inside.width(); });
    if (text == texts.end()) return;
    painter.setPen(sounds ? colors().text : colors().dimText);
    painter.drawText(inside, Qt::AlignVCenter | Qt::TextSingleLine, *text);
}

} // namespace cuestack
