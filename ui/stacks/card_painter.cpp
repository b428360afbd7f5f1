#include "ui/stacks/card_painter.h"

#include "ui/theme/editor_style.h"
#include "ui/theme/theme.h"
#include "ui/waveform/cue_thumbnail.h"
#include "ui/waveform/thumbnail.h"

#include <QPainter>
#include <QTableView>

namespace cuestack {
namespace {

constexpr int cardPadding = 6;
constexpr int gripWidth = 18;
constexpr int markSize = 14;

const QColor& colorOfTone(StackRows::Tone tone) {
    switch (tone) {
    case StackRows::Tone::Plain: return colors().text;
    case StackRows::Tone::Good: return colors().good;
    case StackRows::Tone::Warning: return colors().warning;
    case StackRows::Tone::Error: return colors().error;
    default: return colors().dimText;
    }
}

StackRows::Tone toneAt(const QModelIndex& index) {
    return static_cast<StackRows::Tone>(index.data(StackRows::toneRole).toInt());
}

} // namespace

QRect cellContent(const QRect& cell, StackRows::Kind kind, int column) {
    QRect content = cell.adjusted(column == StackRows::Name ? cardPadding + gripWidth : 2, 2,
                                  column == StackRows::State ? -cardPadding - 1 : -2, -2);
    if (kind == StackRows::Kind::Adder) content.adjust(0, -2, 0, -cardGap);
    if (kind == StackRows::Kind::Heading) content.adjust(0, 1, 0, 0);
    return content;
}

void CardPainter::paint(const QModelIndex& hovered, std::optional<StackId> current) {
    const int first = view_.rowAt(0);
    if (first < 0) return;
    const int bottom = view_.rowAt(view_.viewport()->height() - 1);
    const int last = bottom < 0 ? rows_.rowCount() - 1 : bottom;
    for (int row = first; row <= last; ++row) {
        const StackId stack = rows_.rowAt(row).at.stack;
        if (row == first || rows_.rowAt(row).kind == StackRows::Kind::Heading) paintCard(stack, stack == current);
        paintRow(row, hovered);
    }
}

void CardPainter::fillRounded(const QRectF& rect, const QBrush& fill, const QPen& outline, double radius) {
    const double inset = outline.style() == Qt::NoPen ? 0 : outline.widthF() / 2;
    painter_.save();
    painter_.setRenderHint(QPainter::Antialiasing);
    painter_.setPen(outline);
    painter_.setBrush(fill);
    painter_.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter_.restore();
}

void CardPainter::paintCard(StackId stack, bool isCurrent) {
    const QWidget& viewport = *view_.viewport();
    const int top = std::max(view_.rowViewportPosition(rows_.headingOf(stack)), -cardRowHeight);
    const int bottom =
        std::min(view_.rowViewportPosition(rows_.adderOf(stack)), viewport.height()) + cardRowHeight - cardGap;
    fillRounded(QRect(0, top, viewport.width(), bottom - top), colors().raised,
                isCurrent ? QPen(colors().accent, 2) : QPen(colors().outline, 1), 5);
}

void CardPainter::paintRow(int row, const QModelIndex& hovered) {
    const StackRows::Kind kind = rows_.rowAt(row).kind;
    const QRect band(cardPadding, view_.rowViewportPosition(row) + 1, view_.viewport()->width() - 2 * cardPadding,
                     cardRowHeight - 2);
    if (kind == StackRows::Kind::Track) {
        const bool isSelected = view_.selectionModel()->isSelected(rows_.index(row, 0));
        fillRounded(band, isSelected ? colors().selection : colors().window, Qt::NoPen, 3);
        if (isSelected) painter_.fillRect(band.left(), band.top() + 2, 2, band.height() - 4, colors().accent);
    }
    const QRect mark(band.left() + 3, band.top() + 1, markSize, markSize);
    if (kind == StackRows::Kind::Adder)
        themedIcon("add", &ThemeColors::dimText).paint(&painter_, mark);
    else
        paintGrip({band.left() + gripWidth / 2 + 1, band.center().y() + 1});
    for (int column = 0; column < StackRows::ColumnCount; ++column)
        paintCell(rows_.index(row, column), rows_.index(row, column) == hovered);
}

void CardPainter::paintGrip(QPoint centre) {
    for (const int x : {-3, 1})
        for (const int y : {-5, -1, 3}) painter_.fillRect(centre.x() + x, centre.y() + y, 2, 2, colors().faintText);
}

void CardPainter::paintSound(TrackRef track, const QRect& area) {
    const bool isPlaying = toneAt(rows_.index(rows_.rowOf(track), StackRows::State)) == StackRows::Tone::Good;
    const QColor color = isPlaying ? colors().accent : colors().dimText;
    if (const std::optional<CueId> cue = rows_.planOf(track).cue)
        paintCueThumbnail(painter_, area, workspace_, *cue, color);
    else if (rows_.namesFile(track))
        paintThumbnail(painter_, area, workspace_.peaks, workspace_.document.resolve(rows_.targetOf(track)), nullptr,
                       color);
}

void CardPainter::paintCell(const QModelIndex& index, bool isHovered) {
    const StackRows::Row& row = rows_.rowAt(index.row());
    const int column = index.column();
    const bool isHeading = row.kind == StackRows::Kind::Heading;
    const bool isAdder = row.kind == StackRows::Kind::Adder;
    const QRect content = cellContent(view_.visualRect(index), row.kind, column);
    const bool hasFocus = view_.hasFocus() && view_.currentIndex() == index;
    QRect textArea = content.adjusted(4, 0, -4, 0);
    const auto takeMark = [&] {
        const QRect mark(textArea.left(), textArea.center().y() - markSize / 2 + 1, markSize, markSize);
        textArea.setLeft(mark.right() + 6);
        return mark;
    };

    if (column == StackRows::Number && !isAdder && (isHeading || isHovered)) {
        painter_.save();
        paintFieldBox(painter_, content, false);
        painter_.restore();
    } else if (column == StackRows::State && isHeading) {
        fillRounded(content, isHovered ? colors().hover : colors().raised, colors().outline, 4);
        textArea.adjust(8, 0, 0, 0);
        themedIcon(rows_.isBusy(row.at.stack) ? "stop" : "play").paint(&painter_, takeMark());
    } else if (column == StackRows::Async && !isAdder) {
        QStyleOptionButton box;
        box.initFrom(&view_);
        box.rect = takeMark();
        box.state = QStyle::State_Enabled |
                    (index.data(Qt::CheckStateRole).toInt() == Qt::Checked ? QStyle::State_On : QStyle::State_Off);
        view_.style()->drawPrimitive(QStyle::PE_IndicatorCheckBox, &box, &painter_);
    } else if (column == StackRows::Sound && row.kind == StackRows::Kind::Track) {
        paintSound(row.at, content.adjusted(4, 2, -4, -2));
    }
    if (hasFocus) fillRounded(content, Qt::NoBrush, QPen(colors().accent, 1, Qt::DotLine), 3);

    const StackRows::Tone tone = toneAt(index);
    QFont font = view_.font();
    font.setWeight(isHeading && column == StackRows::Name ? QFont::DemiBold : QFont::Normal);
    font.setItalic(tone == StackRows::Tone::Inherited);
    font.setUnderline(isAdder && isHovered);
    painter_.setFont(font);
    painter_.setPen(colorOfTone(tone));
    const Qt::Alignment side = column == StackRows::State && !isHeading ? Qt::AlignRight : Qt::AlignLeft;
    // A path is told from its neighbours by its end.
    const Qt::TextElideMode elision = column == StackRows::Name ? Qt::ElideMiddle : Qt::ElideRight;
    painter_.drawText(textArea, side | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                      QFontMetrics(font).elidedText(index.data().toString(), elision, textArea.width()));
}

} // namespace cuestack
