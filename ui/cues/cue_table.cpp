#include "ui/cues/cue_table.h"

#include "models/qt_text.h"
#include "models/tables/cue_mime.h"
#include "ui/cues/column_chooser.h"
#include "ui/cues/cue_delegate.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_editor.h"

#include <QApplication>
#include <QDrag>
#include <QHeaderView>
#include <QMouseEvent>
#include <QScopedValueRollback>

namespace cuestack {
namespace {

const CueColumn& cueColumnOf(const QModelIndex& index) {
    static const CueColumn none{CueColumn::Kind::Status};
    return index.isValid() ? cueColumns()[index.column()] : none;
}

} // namespace

CueTable::CueTable(Workspace& workspace) : workspace_(workspace), model_(workspace) {
    setAccessibleName(tr("Cues"));
    setModel(&model_);
    setItemDelegate(new CueDelegate(workspace, model_, this));
    styleAsRows(*this);
    setAlternatingRowColors(true);
    setMouseTracking(true);
    setEditTriggers(AnyKeyPressed);
    // A header that shares the selection walks every selected row each time it paints.
    horizontalHeader()->setSelectionModel(new QItemSelectionModel(&model_, this));
    horizontalHeader()->setSortIndicator(cueColumnIndex("name"), Qt::AscendingOrder);
    setSortingEnabled(true);
    columns_ = new ColumnChooser(*horizontalHeader());

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &CueTable::publishSelection);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& current) {
        if (current.isValid()) cursorColumn_ = current.column();
    });
    connect(&workspace.selection, &Selection::changed, this, &CueTable::showSelection);
    connect(&model_, &QAbstractItemModel::modelReset, this, &CueTable::keepShownSelected);
    connect(&workspace.peaks, &PeakStore::ready, viewport(), qOverload<>(&QWidget::update));
}

QMenu* CueTable::columnMenu() const {
    return columns_;
}

void CueTable::publishSelection() {
    if (isSyncing_) return;
    std::vector<bool> isSelected(model_.cues().size());
    for (const QItemSelectionRange& range : selectionModel()->selection())
        std::fill(isSelected.begin() + range.top(), isSelected.begin() + range.bottom() + 1, true);
    std::vector<CueId> cues;
    for (std::size_t row = 0; row < isSelected.size(); ++row)
        if (isSelected[row]) cues.push_back(model_.cues()[row]);

    const QScopedValueRollback syncing(isSyncing_, true);
    const QModelIndex current = currentIndex();
    workspace_.selection.selectCues(std::move(cues),
                                    current.isValid() ? std::optional(model_.cueAt(current.row())) : std::nullopt);
}

void CueTable::showSelection() {
    if (isSyncing_) return;
    const QScopedValueRollback syncing(isSyncing_, true);
    std::vector<bool> isSelected(model_.cues().size());
    for (const CueId cue : workspace_.selection.cues())
        if (const int row = model_.rowOf(cue); row >= 0) isSelected[row] = true;
    QItemSelection runs;
    for (auto first = isSelected.begin(); (first = std::find(first, isSelected.end(), true)) != isSelected.end();) {
        const auto end = std::find(first, isSelected.end(), false);
        runs.select(model_.index(static_cast<int>(first - isSelected.begin()), 0),
                    model_.index(static_cast<int>(end - isSelected.begin()) - 1, model_.columnCount() - 1));
        first = end;
    }
    if (runs != selectionModel()->selection()) {
        // Replacing one selection with another compares every pair of their runs.
        selectionModel()->clearSelection();
        selectionModel()->select(runs, QItemSelectionModel::Select);
    }
    if (const std::optional<CueId> cue = workspace_.selection.currentCue())
        selectionModel()->setCurrentIndex(model_.index(model_.rowOf(*cue), cursorColumn_),
                                          QItemSelectionModel::NoUpdate);
}

// A command never acts on a cue that the filter hides.
void CueTable::keepShownSelected() {
    Selection& selection = workspace_.selection;
    std::vector<CueId> shown = selection.cues();
    std::erase_if(shown, [&](CueId cue) { return model_.rowOf(cue) < 0; });
    std::ranges::sort(shown, {}, [&](CueId cue) { return model_.rowOf(cue); });
    if (shown != selection.cues()) {
        const QScopedValueRollback syncing(isSyncing_, true);
        const Subject subject = selection.subject();
        selection.selectCues(std::move(shown), selection.currentCue());
        if (!std::holds_alternative<CueId>(subject)) selection.select(subject);
    }
    showSelection();
}

Value CueTable::valueAt(const QModelIndex& index) const {
    return cueColumnOf(index).field->get(workspace_.catalog().cues[model_.cueAt(index.row())]);
}

void CueTable::editName() {
    const QModelIndex name = currentIndex().siblingAtColumn(cueColumnIndex("name"));
    selectionModel()->setCurrentIndex(name, QItemSelectionModel::NoUpdate);
    setFocus();
    edit(name, AllEditTriggers, nullptr);
}

void CueTable::openCell(const QModelIndex& index) {
    if (!index.isValid()) return;
    const CueColumn& column = cueColumnOf(index);
    if (column.isFlag())
        model_.enter(index, {valueAt(index) != Value(true)});
    else if (column.field && !column.isNumber())
        chooseName(index);
    else if (!edit(index, AllEditTriggers, nullptr))
        emit playRequested(model_.cueAt(index.row()));
}

void CueTable::chooseName(const QModelIndex& index) {
    const FieldInfo& field = *cueColumnOf(index).field;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Value& choice : choicesOf(field, workspace_.catalog())) {
        QAction* action = menu->addAction(withoutMnemonic(displayText(field, choice)), this,
                                          [this, cell = QPersistentModelIndex(index), choice] {
                                              if (cell.isValid()) model_.enter(cell, {choice});
                                          });
        action->setCheckable(true);
        action->setChecked(choice == valueAt(index));
    }
    menu->popup(viewport()->mapToGlobal(visualRect(index).bottomLeft()));
}

bool CueTable::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) {
    if (trigger == AnyKeyPressed) {
        const QString typed = static_cast<QKeyEvent*>(event)->text();
        if (!cueColumnOf(index).isNumber() || typed.isEmpty() || !QStringView(u"0123456789+-.,").contains(typed))
            return false;
    }
    return QTableView::edit(index, trigger, event);
}

QItemSelectionModel::SelectionFlags CueTable::selectionCommand(const QModelIndex& index, const QEvent* event) const {
    const bool isPress = event && event->type() == QEvent::MouseButtonPress;
    const bool isRelease = event && event->type() == QEvent::MouseButtonRelease;
    // A setting's cell edits the whole selection. Any other narrows it, on release, so that it can still be dragged.
    if (keepsSelection_ && (isPress || (isRelease && cueColumnOf(index).field))) return QItemSelectionModel::NoUpdate;
    return QTableView::selectionCommand(index, event);
}

void CueTable::mousePressEvent(QMouseEvent* event) {
    const std::optional<CueId> before = workspace_.selection.currentCue();
    const QModelIndex index = indexAt(event->pos());
    const CueColumn& column = cueColumnOf(index);
    const bool isLeft = event->button() == Qt::LeftButton;
    const bool extends =
        event->modifiers().testFlag(Qt::ControlModifier) ||
        (event->modifiers().testFlag(Qt::ShiftModifier) && !(column.isNumber() && selectionModel()->isSelected(index)));
    keepsSelection_ = !extends && selectionModel()->isSelected(index);
    pressed_ = isLeft && !extends ? index : QModelIndex();
    pressedAt_ = event->pos();
    numberDrag_.reset();
    QTableView::mousePressEvent(event);
    publishSelection();
    if (!pressed_.isValid()) return;

    const bool isOne = workspace_.selection.cues().size() == 1;
    if (isOne && workspace_.selection.currentCue() != before) emit picked(model_.cueAt(pressed_.row()));
    if (column.field && event->modifiers().testFlag(Qt::AltModifier))
        model_.enter(std::exchange(pressed_, QModelIndex()), {column.field->defaultValue});
    else if (column.isNumber())
        numberDrag_.emplace(*column.field, isOne ? std::optional(valueAt(pressed_)) : std::nullopt,
                            event->globalPosition());
}

void CueTable::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        viewport()->setCursor(cueColumnOf(indexAt(event->pos())).isNumber() ? Qt::SizeHorCursor : Qt::ArrowCursor);
    } else if (pressed_.isValid() && numberDrag_) {
        if (const std::optional<Entry> entry = numberDrag_->moveTo(*event))
            model_.enter(pressed_, *entry, numberDrag_->gesture());
    } else if (pressed_.isValid() &&
               (event->pos() - pressedAt_).manhattanLength() >= QApplication::startDragDistance()) {
        dragCues();
    }
}

void CueTable::dragCues() {
    pressed_ = QModelIndex();
    const std::vector<CueId>& cues = workspace_.selection.cues();
    QLabel* badge = makeLabel(cues.size() == 1 ? toQt(workspace_.catalog().cues[cues.front()].name)
                                               : counted(std::ssize(cues), tr("cue"), tr("cues")));
    badge->setMargin(4);
    badge->deleteLater();
    auto* drag = new QDrag(this);
    drag->setMimeData(new CueMimeData(cues));
    drag->setPixmap(badge->grab());
    drag->setHotSpot({-12, -12});
    drag->exec(Qt::MoveAction | Qt::CopyAction, Qt::MoveAction);
}

void CueTable::mouseReleaseEvent(QMouseEvent* event) {
    const QModelIndex pressed = std::exchange(pressed_, QModelIndex());
    if (!numberDrag_ || !numberDrag_->hasMoved()) QTableView::mouseReleaseEvent(event);
    numberDrag_.reset();
    if (cueColumnOf(pressed).isFlag() && pressed == indexAt(event->pos())) openCell(pressed);
}

void CueTable::mouseDoubleClickEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (event->button() != Qt::LeftButton || event->modifiers() || index != currentIndex() ||
        cueColumnOf(index).isFlag())
        mousePressEvent(event);
    else
        openCell(index);
}

void CueTable::keyPressEvent(QKeyEvent* event) {
    if (state() == EditingState) return;
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        if (selectionModel()->isSelected(currentIndex())) openCell(currentIndex());
        return;
    }
    const std::optional<CueId> before = workspace_.selection.currentCue();
    const bool movesSideways = event->key() == Qt::Key_Left || event->key() == Qt::Key_Right;
    if (movesSideways && before) {
        const QModelIndex next = moveCursor(event->key() == Qt::Key_Left ? MoveLeft : MoveRight, {});
        selectionModel()->setCurrentIndex(next, QItemSelectionModel::NoUpdate);
        return;
    }
    QTableView::keyPressEvent(event);
    if (!event->isAccepted()) return;
    publishSelection();
    const std::optional<CueId> current = workspace_.selection.currentCue();
    if (current != before && workspace_.selection.cues().size() == 1) emit picked(*current);
}

void CueTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (columns_) columns_->fitName();
}

} // namespace cuestack
