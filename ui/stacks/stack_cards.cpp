#include "ui/stacks/stack_cards.h"

#include "models/tables/cue_mime.h"
#include "ui/stacks/card_painter.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QKeyEvent>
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

StackCards::StackCards(Workspace& workspace, QWidget* parent)
    : CardTable(workspace, parent), commands_(workspace, *this), drag_(workspace, *this) {
    connect(&workspace.document, &Document::aboutToReset, this, &StackCards::endDrag);
}

std::function<void()> StackCards::commandFor(const QKeyEvent& key) {
    if (key.key() == Qt::Key_Escape && drag_.carried() != Carried::Nothing) return [this] { endDrag(); };
    if (!currentIndex().isValid() || state() == EditingState) return {};
    const QKeyCombination keys(key.modifiers() & ~Qt::KeypadModifier, static_cast<Qt::Key>(key.key()));
    const auto is = [&](QKeyCombination wanted) { return keys == wanted; };
    if (is(Qt::Key_Delete)) return [this] { commands_.deleteCurrent(); };
    if (is(resetKey) && currentIndex().column() == StackRows::Number && currentRow()->kind != Kind::Adder)
        return [this] { rows_->setNumber(*currentRow(), {}); };
    if (is(Qt::CTRL | Qt::Key_D)) return [this] { commands_.duplicateCurrent(); };
    if (is(Qt::ALT | Qt::Key_Up)) return [this] { commands_.nudgeCurrent(-1); };
    if (is(Qt::ALT | Qt::Key_Down)) return [this] { commands_.nudgeCurrent(1); };
    if (is(Qt::Key_Return) || is(Qt::Key_Enter)) return [this] { commands_.activate(currentIndex()); };
    if (is(Qt::Key_F2)) return [this] { startTyping(currentIndex().siblingAtColumn(StackRows::Name)); };
    if (is(Qt::Key_Insert))
        return [this] { startTyping(rows_->index(rows_->adderOf(currentRow()->at.stack), StackRows::Name)); };
    return {};
}

bool StackCards::startsNumberInCell(const QKeyEvent& key) const {
    const QModelIndex cell = currentIndex();
    return state() != EditingState && cell.column() == StackRows::Number && cell.flags().testFlag(Qt::ItemIsEditable) &&
           startsNumber(StackRows::numberFieldOf(*currentRow()), key);
}

bool StackCards::event(QEvent* event) {
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (!key || !(commandFor(*key) || startsNumberInCell(*key))) return CardTable::event(event);
    event->accept();
    return true;
}

void StackCards::keyPressEvent(QKeyEvent* event) {
    const QModelIndex before = currentIndex();
    if (const std::function<void()> command = commandFor(*event)) {
        command();
    } else if (state() == EditingState) {
        event->ignore();
    } else if (startsNumberInCell(*event)) {
        startTyping(before);
        if (QWidget* editor = indexWidget(before)) QApplication::sendEvent(editor, event);
    } else {
        const QItemSelection selectedBefore = selectionModel()->selection();
        CardTable::keyPressEvent(event);
        if (currentIndex() != before || selectionModel()->selection() != selectedBefore) publishSelection();
    }
}

void StackCards::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    CardPainter(*this, *rows_, workspace_, painter).paint(hovered_, currentStack());
    drag_.paintDropLine(painter);
}

void StackCards::mousePressEvent(QMouseEvent* event) {
    endDrag();
    // A cell that is half in sight must not slide from under the pointer.
    setAutoScroll(false);
    CardTable::mousePressEvent(event);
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
    if (row.kind == Kind::Adder || (drag_.carried() == Carried::Nothing && !isFarEnough)) return;
    // Ctrl, held for a copy, has just taken the row out of the selection.
    if (!selectionModel()->isSelected(pressed_))
        selectionModel()->select(pressed_, QItemSelectionModel::Select | QItemSelectionModel::Rows);
    viewport()->setCursor(event->modifiers().testFlag(Qt::ControlModifier) && row.kind == Kind::Track
                              ? Qt::DragCopyCursor
                              : Qt::ClosedHandCursor);
    drag_.carry(row.kind == Kind::Track ? Carried::Tracks : Carried::Stack, event->pos());
}

void StackCards::mouseReleaseEvent(QMouseEvent* event) {
    const QModelIndex pressed = pressed_;
    const Carried carried = drag_.carried();
    const bool hasDraggedNumber = numberDrag_ && numberDrag_->hasMoved();
    endDrag();
    if (!pressed.isValid() || hasDraggedNumber || event->button() != Qt::LeftButton) return;
    const QPoint at = event->pos();
    if (carried == Carried::Nothing) {
        CardTable::mouseReleaseEvent(event);
        publishSelection();
        if (indexAt(at) == pressed && isButtonCell(*rows_, pressed) && !event->modifiers()) commands_.activate(pressed);
    } else if (at.x() < 0 || at.x() >= viewport()->width()) {
        return;
    } else if (carried == Carried::Stack) {
        commands_.placeStack(rows_->rowAt(pressed.row()).at.stack, drag_.stackPlaceAt(at.y()));
    } else if (const std::optional<TrackRef> place = drag_.trackPlaceAt(at.y())) {
        commands_.placeTracks(*place, event->modifiers().testFlag(Qt::ControlModifier));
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

void StackCards::endDrag() {
    drag_.end();
    pressed_ = QModelIndex();
    numberDrag_.reset();
    viewport()->unsetCursor();
}

void StackCards::dragEnterEvent(QDragEnterEvent* event) {
    dragMoveEvent(event);
}

void StackCards::dragMoveEvent(QDragMoveEvent* event) {
    const QMimeData* data = event->mimeData();
    const bool holdsSounds = data->hasFormat(CueMimeData::type) || !localPathsIn(data).empty();
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(holdsSounds && workspace_.document.isOpen());
    if (event->isAccepted()) drag_.carry(Carried::Sounds, event->position().toPoint());
}

void StackCards::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    endDrag();
}

void StackCards::dropEvent(QDropEvent* event) {
    endDrag();
    const std::optional<TrackRef> place = drag_.trackPlaceAt(event->position().toPoint().y());
    event->setDropAction(Qt::CopyAction);
    event->accept();
    commands_.addCues(place, CueMimeData::cuesIn(event->mimeData(), workspace_.catalog()));
    const std::vector<std::filesystem::path> files = localPathsIn(event->mimeData());
    if (files.empty() || event->mimeData()->hasFormat(CueMimeData::type)) return;
    // Later, so that the program they came from is not held up by a question.
    QTimer::singleShot(0, this, [this, place, files] {
        if (!place || workspace_.catalog().stacks.find(place->stack)) commands_.addFiles(place, files);
    });
}

} // namespace cuestack
