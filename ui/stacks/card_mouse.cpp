#include "models/tables/cue_mime.h"
#include "ui/stacks/card_painter.h"
#include "ui/stacks/stack_cards.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace cuestack {
namespace {

bool isNumberCell(const QModelIndex& index) {
    return index.column() == StackRows::Number && index.flags().testFlag(Qt::ItemIsEditable);
}

bool isButtonCell(const StackRows& rows, const QModelIndex& index) {
    if (!index.isValid()) return false;
    const StackRows::Kind kind = rows.rowAt(index.row()).kind;
    if (kind == StackRows::Kind::Adder) return index.column() <= StackRows::Sound;
    return index.column() == StackRows::Async ||
           (kind == StackRows::Kind::Heading && index.column() == StackRows::State);
}

} // namespace

void StackCards::mousePressEvent(QMouseEvent* event) {
    endDrag();
    // A cell that is half in sight must not slide from under the pointer.
    setAutoScroll(false);
    QTableView::mousePressEvent(event);
    setAutoScroll(true);
    const QModelIndex index = indexAt(event->pos());
    // The context menu needs the selected cues as they were.
    if (!index.isValid() || event->button() == Qt::RightButton) return;
    publishSelection();
    if (event->button() != Qt::LeftButton) return;

    const StackRows::Row row = rows_->rowAt(index.row());
    if (isNumberCell(index) && event->modifiers().testFlag(Qt::AltModifier)) {
        rows_->setNumber(row, {});
        return;
    }
    pressed_ = index;
    pressedAt_ = event->pos();
    if (isNumberCell(index))
        numberDrag_.emplace(StackRows::numberFieldOf(row), rows_->numberOf(row), event->globalPosition());
}

void StackCards::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton) || !pressed_.isValid()) {
        endDrag();
        const QModelIndex index = indexAt(event->pos());
        if (std::exchange(hovered_, index) != index) viewport()->update();
        if (isNumberCell(index)) viewport()->setCursor(Qt::SizeHorCursor);
        return;
    }
    const StackRows::Row row = rows_->rowAt(pressed_.row());
    if (numberDrag_) {
        if (const auto entry = numberDrag_->moveTo(*event)) rows_->setNumber(row, *entry, numberDrag_->gesture());
        return;
    }
    const bool isFarEnough = (event->pos() - pressedAt_).manhattanLength() >= QApplication::startDragDistance();
    if (row.kind == Kind::Adder || (carried_ == Carried::Nothing && !isFarEnough)) return;
    // Ctrl, held for a copy, has just taken the row out of the selection.
    if (!selectionModel()->isSelected(pressed_))
        selectionModel()->select(pressed_, QItemSelectionModel::Select | QItemSelectionModel::Rows);
    viewport()->setCursor(event->modifiers().testFlag(Qt::ControlModifier) && row.kind == Kind::Track
                              ? Qt::DragCopyCursor
                              : Qt::ClosedHandCursor);
    carry(row.kind == Kind::Track ? Carried::Tracks : Carried::Stack, event->pos());
}

void StackCards::mouseReleaseEvent(QMouseEvent* event) {
    const QModelIndex pressed = pressed_;
    const Carried carried = carried_;
    const bool hasDraggedNumber = numberDrag_ && numberDrag_->hasMoved();
    endDrag();
    if (!pressed.isValid() || hasDraggedNumber || event->button() != Qt::LeftButton) return;
    const QPoint at = event->pos();
    if (carried == Carried::Nothing) {
        QTableView::mouseReleaseEvent(event);
        publishSelection();
        if (indexAt(at) == pressed && isButtonCell(*rows_, pressed) && !event->modifiers()) activate(pressed);
    } else if (at.x() < 0 || at.x() >= viewport()->width()) {
        return;
    } else if (carried == Carried::Stack) {
        placeStack(rows_->rowAt(pressed.row()).at.stack, stackPlaceAt(at.y()));
    } else if (const std::optional<TrackRef> place = trackPlaceAt(at.y())) {
        placeTracks(*place, event->modifiers().testFlag(Qt::ControlModifier));
    }
}

void StackCards::mouseDoubleClickEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (event->button() == Qt::LeftButton && !event->modifiers() && index.flags().testFlag(Qt::ItemIsEditable))
        startTyping(index);
    else
        mousePressEvent(event);
}

void StackCards::leaveEvent(QEvent* /*event*/) {
    hovered_ = QModelIndex();
    viewport()->update();
}

std::optional<TrackRef> StackCards::trackPlaceAt(int y) const {
    const int under = rowAt(std::clamp(y, 0, viewport()->height() - 1));
    if (under < 0) return std::nullopt;
    const StackRows::Row& row = rows_->rowAt(under);
    if (row.kind == Kind::Track)
        return TrackRef{row.at.stack, row.at.index + (y - rowViewportPosition(under) > cardRowHeight / 2 ? 1 : 0)};
    return TrackRef{row.at.stack, row.kind == Kind::Heading ? 0 : rows_->stackOf(row).tracks.size()};
}

std::size_t StackCards::stackPlaceAt(int y) const {
    const std::vector<StackId> order = workspace_.catalog().stacksInOrder();
    return std::ranges::count_if(order, [&](StackId stack) {
        const int top = rowViewportPosition(rows_->headingOf(stack));
        const int bottom = rowViewportPosition(rows_->adderOf(stack)) + cardRowHeight;
        return (top + bottom) / 2 < y;
    });
}

void StackCards::carry(Carried carried, QPoint pointer) {
    carried_ = carried;
    pointer_ = pointer;
    edgeScroll_.follow(pointer.y(), viewport()->height());
    viewport()->update();
}

void StackCards::endDrag() {
    if (std::exchange(carried_, Carried::Nothing) != Carried::Nothing) viewport()->update();
    pressed_ = QModelIndex();
    numberDrag_.reset();
    edgeScroll_.stop();
    viewport()->unsetCursor();
}

void StackCards::paintDropLine(QPainter& painter) const {
    if (carried_ == Carried::Nothing) return;
    const int width = viewport()->width();
    const int end = rows_->rowCount() * cardRowHeight - verticalOffset();
    if (carried_ == Carried::Stack) {
        const std::vector<StackId> order = workspace_.catalog().stacksInOrder();
        const std::size_t place = stackPlaceAt(pointer_.y());
        const int y = place < order.size() ? rowViewportPosition(rows_->headingOf(order[place])) : end;
        painter.fillRect(0, std::max(y - cardGap + 2, 0), width, 2, colors().accent);
    } else if (const std::optional<TrackRef> place = trackPlaceAt(pointer_.y())) {
        painter.fillRect(cardGap, rowViewportPosition(rows_->rowOf(*place)) - 1, width - 2 * cardGap, 2,
                         colors().accent);
    } else if (carried_ == Carried::Sounds) {
        const QRect card(0, end, width - 1, 2 * cardRowHeight);
        painter.setFont(font());
        painter.setPen(QPen(colors().accent, 1, Qt::DashLine));
        painter.drawRect(card);
        painter.drawText(card, Qt::AlignCenter, tr("Drop to make a new stack"));
    }
}

void StackCards::dragEnterEvent(QDragEnterEvent* event) {
    dragMoveEvent(event);
}

void StackCards::dragMoveEvent(QDragMoveEvent* event) {
    const QMimeData* data = event->mimeData();
    const bool holdsSounds = data->hasFormat(CueMimeData::type) || !localPathsIn(data).empty();
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(holdsSounds && workspace_.document.isOpen());
    if (event->isAccepted()) carry(Carried::Sounds, event->position().toPoint());
}

void StackCards::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    endDrag();
}

void StackCards::dropEvent(QDropEvent* event) {
    endDrag();
    const std::optional<TrackRef> place = trackPlaceAt(event->position().toPoint().y());
    event->setDropAction(Qt::CopyAction);
    event->accept();
    addCues(place, CueMimeData::cuesIn(event->mimeData(), workspace_.catalog()));
    const std::vector<std::filesystem::path> files = localPathsIn(event->mimeData());
    if (files.empty() || event->mimeData()->hasFormat(CueMimeData::type)) return;
    // Later, so that the program they came from is not held up by a question.
    QTimer::singleShot(0, this, [this, place, files] {
        if (!place || workspace_.catalog().stacks.find(place->stack)) addFiles(place, files);
    });
}

} // namespace cuestack
