#include "ui/stacks/card_drag.h"

#include "ui/stacks/card_painter.h"
#include "ui/theme/theme.h"

#include <QHeaderView>
#include <QPainter>

namespace cuestack {

CardDrag::CardDrag(const Workspace& workspace, CardTable& table)
    : workspace_(workspace), table_(table),
      edgeScroll_(table.verticalScrollBar(), [&table] { table.viewport()->update(); }) {}

std::optional<TrackRef> CardDrag::trackPlaceAt(int y) const {
    const int under = table_.rowAt(std::clamp(y, 0, table_.viewport()->height() - 1));
    if (under < 0) return std::nullopt;
    const StackRows::Row& row = table_.rows().rowAt(under);
    if (row.kind == StackRows::Kind::Track)
        return TrackRef{row.at.stack,
                        row.at.index + (y - table_.rowViewportPosition(under) > cardRowHeight / 2 ? 1 : 0)};
    return TrackRef{row.at.stack, row.kind == StackRows::Kind::Heading ? 0 : table_.rows().stackOf(row).tracks.size()};
}

std::size_t CardDrag::stackPlaceAt(int y) const {
    const std::vector<StackId> order = workspace_.catalog().inOrder<Stack>();
    return std::ranges::count_if(order, [&](StackId stack) {
        const int top = table_.rowViewportPosition(table_.rows().headingOf(stack));
        const int bottom = table_.rowViewportPosition(table_.rows().adderOf(stack)) + cardRowHeight;
        return (top + bottom) / 2 < y;
    });
}

void CardDrag::carry(Carried carried, QPoint pointer) {
    carried_ = carried;
    pointer_ = pointer;
    edgeScroll_.follow(pointer.y(), table_.viewport()->height());
    table_.viewport()->update();
}

void CardDrag::end() {
    if (std::exchange(carried_, Carried::Nothing) != Carried::Nothing) table_.viewport()->update();
    edgeScroll_.stop();
}

void CardDrag::paintDropLine(QPainter& painter) const {
    if (carried_ == Carried::Nothing) return;
    const int width = table_.viewport()->width();
    const int end = table_.rows().rowCount() * cardRowHeight - table_.verticalHeader()->offset();
    if (carried_ == Carried::Stack) {
        const std::vector<StackId> order = workspace_.catalog().inOrder<Stack>();
        const std::size_t place = stackPlaceAt(pointer_.y());
        const int y = place < order.size() ? table_.rowViewportPosition(table_.rows().headingOf(order[place])) : end;
        painter.fillRect(0, std::max(y - cardGap + 2, 0), width, 2, colors().accent);
    } else if (const std::optional<TrackRef> place = trackPlaceAt(pointer_.y())) {
        painter.fillRect(cardGap, table_.rowViewportPosition(table_.rows().rowOf(*place)) - 1, width - 2 * cardGap, 2,
                         colors().accent);
    } else if (carried_ == Carried::Sounds) {
        const QRect card(0, end, width - 1, 2 * cardRowHeight);
        painter.setFont(table_.font());
        painter.setPen(QPen(colors().accent, 1, Qt::DashLine));
        painter.drawRect(card);
        painter.drawText(card, Qt::AlignCenter, QObject::tr("Drop to make a new stack"));
    }
}

} // namespace cuestack
