#include "ui/cues/cue_table.h"

#include "models/base/qt_text.h"
#include "models/tables/cue_mime.h"
#include "ui/cues/column_chooser.h"
#include "ui/cues/cue_delegate.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_editor.h"
#include "ui/widgets/row_selection.h"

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
    rows_ = new RowSelection(*this);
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
    addResetCommand();

    connect(rows_, &RowSelection::rowsChanged, this, &CueTable::publishSelection);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& current) {
        if (current.isValid()) cursorColumn_ = current.column();
    });
    connect(&workspace.selection, &Selection::changed, this, [this] {
        if (!isSyncing_) showSelection(false);
    });
    // A command never acts on a cue that the filter hides.
    connect(&model_, &QAbstractItemModel::modelReset, this, [this] { showSelection(true); });
    connect(&model_, &QAbstractItemModel::modelReset, this, &CueTable::suitColumns);
    connect(&workspace.document, &Document::changed, this, [this](const Catalog& before) {
        if (before.folders.size() != workspace_.catalog().folders.size()) suitColumns();
    });
    suitColumns();
    connect(&workspace.peaks, &PeakStore::ready, viewport(), qOverload<>(&QWidget::update));
}

void CueTable::suitColumns() {
    // Measuring every name of a large project would slow each keystroke in the filter.
    constexpr std::size_t mostLookedAt = 2000;
    constexpr int padding = 24;
    const Catalog& catalog = workspace_.catalog();
    std::string_view longest;
    for (const CueId id : std::span(model_.cues()).first(std::min(model_.cues().size(), mostLookedAt)))
        if (const Cue* cue = catalog.cues.find(id); cue && cue->name.size() > longest.size()) longest = cue->name;
    columns_->suitRows(fontMetrics().horizontalAdvance(toQt(longest)) + padding,
                       !workspace_.selection.bank() && catalog.banks.size() > 1, catalog.folders.size() > 0);
}

void CueTable::addResetCommand() {
    QAction* reset = addAction(QString(), resetKey, this, [this] {
        const FieldInfo* field = cueColumnOf(currentIndex()).field;
        if (field && !workspace_.selection.cues().empty()) model_.enter(currentIndex(), resetOf(*field));
    });
    reset->setShortcutContext(Qt::WidgetShortcut);
    reset->setVisible(false);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, reset, [reset](const QModelIndex& current) {
        const FieldInfo* field = cueColumnOf(current).field;
        reset->setVisible(field != nullptr);
        if (field) reset->setText(tr("Reset %1").arg(field->label));
    });
}

QMenu* CueTable::columnMenu() const {
    return columns_;
}

std::vector<CueId> CueTable::selectedCues() const {
    std::vector<CueId> cues;
    for (std::size_t row = 0; row < rows_->rows().size(); ++row)
        if (rows_->rows()[row]) cues.push_back(model_.cues()[row]);
    return cues;
}

void CueTable::publishSelection() {
    if (isSyncing_) return;
    const QScopedValueRollback syncing(isSyncing_, true);
    const QModelIndex current = currentIndex();
    workspace_.selection.selectCues(selectedCues(),
                                    current.isValid() ? std::optional(model_.cueAt(current.row())) : std::nullopt);
}

void CueTable::showSelection(bool dropsHidden) {
    Selection& selection = workspace_.selection;
    const QScopedValueRollback syncing(isSyncing_, true);
    std::vector<bool> isSelected(model_.cues().size());
    for (const CueId cue : selection.cues())
        if (const int row = model_.rowOf(cue); row >= 0) isSelected[row] = true;
    rows_->setRows(std::move(isSelected));

    // Batch commands count the selected cues from the top of the table.
    if (std::vector<CueId> shown = selectedCues(); shown.size() == selection.cues().size()) {
        selection.reorderCues(std::move(shown));
    } else if (dropsHidden) {
        const Subject subject = selection.subject();
        selection.selectCues(std::move(shown), selection.currentCue());
        if (!std::holds_alternative<CueId>(subject)) selection.select(subject);
    }
    if (const std::optional<CueId> cue = selection.currentCue())
        rows_->setCurrentIndex(model_.index(model_.rowOf(*cue), cursorColumn_), QItemSelectionModel::NoUpdate);
}

Value CueTable::valueAt(const QModelIndex& index) const {
    return model_.settingOf(model_.cueAt(index.row()), *cueColumnOf(index).field);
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
    FieldInfo field = *cueColumnOf(index).field;
    if (cueColumnOf(index).field == &fieldOf<Cue>("mode"))
        field.choices = modesFor(!workspace_.catalog().cues[model_.cueAt(index.row())].parts.empty());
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

bool CueTable::startsTyping(const QEvent& key) const {
    const QModelIndex current = currentIndex();
    const CueColumn& column = cueColumnOf(current);
    return column.isNumber() && startsNumber(*column.field, static_cast<const QKeyEvent&>(key));
}

bool CueTable::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) {
    return (trigger != AnyKeyPressed || startsTyping(*event)) && QTableView::edit(index, trigger, event);
}

bool CueTable::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !startsTyping(*event)) return QTableView::event(event);
    event->accept();
    return true;
}

void CueTable::focusInEvent(QFocusEvent* event) {
    QTableView::focusInEvent(event);
    // Keys now come here, so they act on these cues and not on a bank or stack chosen since.
    if (event->reason() != Qt::ActiveWindowFocusReason && event->reason() != Qt::PopupFocusReason &&
        !workspace_.selection.cues().empty())
        workspace_.selection.selectCues(workspace_.selection.cues(), workspace_.selection.currentCue());
}

QItemSelectionModel::SelectionFlags CueTable::selectionCommand(const QModelIndex& index, const QEvent* event) const {
    const bool isPress = event && event->type() == QEvent::MouseButtonPress;
    const bool isRelease = event && event->type() == QEvent::MouseButtonRelease;
    // A press on a selected row waits for the release, so that the selection can be dragged.
    if (keepsSelection_ && isRelease && isToggling_) return QItemSelectionModel::Deselect | QItemSelectionModel::Rows;
    // A setting's cell edits the whole selection; any other narrows it.
    if (keepsSelection_ && (isPress || (isRelease && cueColumnOf(index).field))) return QItemSelectionModel::NoUpdate;
    return QTableView::selectionCommand(index, event);
}

void CueTable::mousePressEvent(QMouseEvent* event) {
    const std::optional<CueId> before = workspace_.selection.currentCue();
    const QModelIndex index = indexAt(event->pos());
    const CueColumn& column = cueColumnOf(index);
    const bool isLeft = event->button() == Qt::LeftButton;
    const bool extends =
        event->modifiers().testFlag(Qt::ShiftModifier) && !(column.isNumber() && selectionModel()->isSelected(index));
    isToggling_ = isLeft && event->modifiers().testFlag(Qt::ControlModifier);
    keepsSelection_ = !extends && selectionModel()->isSelected(index);
    pressed_ = isLeft && !extends ? index : QModelIndex();
    pressedAt_ = event->pos();
    numberDrag_.reset();
    QTableView::mousePressEvent(event);
    publishSelection();
    if (!pressed_.isValid() || isToggling_) return;

    const bool isOne = workspace_.selection.cues().size() == 1;
    if (isOne) workspace_.selection.openPart({});
    if (isOne && workspace_.selection.currentCue() != before) emit picked(model_.cueAt(pressed_.row()));
    if (column.field && event->modifiers().testFlag(Qt::AltModifier))
        model_.enter(std::exchange(pressed_, QModelIndex()), resetOf(*column.field));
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
    if (cueColumnOf(pressed).isFlag() && !isToggling_ && pressed == indexAt(event->pos())) openCell(pressed);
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
        if (workspace_.selection.currentCue()) openCell(currentIndex());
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
    if (!event->isAccepted() || state() == EditingState) return;
    publishSelection();
    const std::optional<CueId> current = workspace_.selection.currentCue();
    if (current != before && workspace_.selection.cues().size() == 1) emit picked(*current);
}

void CueTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (columns_) columns_->fitName();
}

} // namespace cuestack
