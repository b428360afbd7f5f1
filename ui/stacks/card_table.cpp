#include "ui/stacks/card_table.h"

#include "ui/stacks/card_delegate.h"
#include "ui/stacks/card_painter.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace cuestack {

CardTable::CardTable(Workspace& workspace, QWidget* parent)
    : QTableView(parent), workspace_(workspace), rows_(new StackRows(workspace, this)) {
    setModel(rows_);
    setItemDelegate(new CardDelegate(workspace.document, *rows_, this));
    describeControl(this, tr("Stack cards"), tr("Drop cues or audio files on a card to add tracks."));
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setMouseTracking(true);
    setAcceptDrops(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->hide();
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(cardRowHeight);
    verticalHeader()->setDefaultSectionSize(cardRowHeight);
    verticalScrollBar()->setSingleStep(cardRowHeight);
    fitColumns();
    showWhenEmpty(this, [] {
        return tr("No stacks yet.\nA stack limits how many sounds play at once, or plays them in turn.\n"
                  "Click New stack, or drop cues or audio files here.");
    });

    connect(&workspace.selection, &Selection::changed, this, &CardTable::followSelection);
    connect(&workspace.selection, &Selection::revealed, this, [this](const Subject& subject) {
        if (const auto* stack = std::get_if<StackId>(&subject)) bringIntoView(*stack);
    });
    connect(&workspace.peaks, &PeakStore::ready, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.audio, &AudioMonitor::changed, viewport(), qOverload<>(&QWidget::update));
    // A card's outline and its turns depend on rows other than those that came or went.
    connect(&workspace.document, &Document::changed, this, &CardTable::findCurrentStack);
}

void CardTable::fitColumns() {
    const auto widthOf = [this](const QString& text) { return fontMetrics().horizontalAdvance(text); };
    horizontalHeader()->setSectionResizeMode(StackRows::Name, QHeaderView::Stretch);
    setColumnWidth(StackRows::Sound, widthOf(tr("100 of 100, full")) + 12);
    setColumnWidth(StackRows::Async, widthOf(tr("async")) + 36);
    setColumnWidth(StackRows::Number, widthOf(tr("priority 100")) + 18);
    setColumnWidth(StackRows::State, widthOf(tr("bank closed")) + 20);
    int fixedWidth = 0;
    for (int column = StackRows::Sound; column < StackRows::ColumnCount; ++column) fixedWidth += columnWidth(column);
    constexpr int narrowestName = 100;
    setMinimumWidth(fixedWidth + narrowestName);
}

std::optional<StackRows::Row> CardTable::currentRow() const {
    return currentIndex().isValid() ? std::optional(rows_->rowAt(currentIndex().row())) : std::nullopt;
}

void CardTable::findCurrentStack() {
    const Subject& subject = workspace_.selection.subject();
    const auto row = currentRow();
    std::optional<StackId> stack;
    if (const auto* selected = std::get_if<StackId>(&subject)) {
        stack = *selected;
    } else if (row && row->kind == Kind::Track) {
        const std::optional<CueId> cue = rows_->planOf(row->at).cue;
        if (cue && subject == Subject(*cue)) stack = row->at.stack;
    }
    viewport()->update();
    if (std::exchange(currentStack_, stack) != stack) emit currentStackChanged();
}

void CardTable::publishSelection() {
    const auto row = currentRow();
    if (!row) return;
    const QScopedValueRollback publishing(isPublishing_, true);
    Selection& selection = workspace_.selection;
    if (row->kind == Kind::Track) {
        std::vector<CueId> cues;
        std::set<CueId> listed;
        for (const TrackRef track : selectedTracks())
            if (const auto cue = rows_->planOf(track).cue; cue && listed.insert(*cue).second) cues.push_back(*cue);
        selection.selectCues(std::move(cues), rows_->planOf(row->at).cue);
    }
    if (row->kind != Kind::Track || selection.cues().empty()) selection.select(row->at.stack);
    findCurrentStack();
}

void CardTable::followSelection() {
    if (isPublishing_) return;
    findCurrentStack();
    // A track must not look selected while the keys act on another cue.
    if (!currentStack_) clearSelection();
    const auto* stack = std::get_if<StackId>(&workspace_.selection.subject());
    const auto row = currentRow();
    if (!stack || rows_->headingOf(*stack) < 0 || (row && row->at.stack == *stack)) return;
    setCurrentIndex(rows_->index(rows_->headingOf(*stack), StackRows::Name));
    bringIntoView(*stack);
}

void CardTable::bringIntoView(StackId stack) {
    executeDelayedItemsLayout();
    updateGeometries();
    // The heading last, for a card that is taller than the view.
    scrollTo(rows_->index(rows_->adderOf(stack), StackRows::Name));
    scrollTo(rows_->index(rows_->headingOf(stack), StackRows::Name));
}

void CardTable::highlightRows(int first, std::size_t count) {
    const QModelIndex current = rows_->index(first, std::max(currentIndex().column(), 0));
    const QItemSelection rows(rows_->index(first, 0),
                              rows_->index(first + static_cast<int>(count) - 1, StackRows::ColumnCount - 1));
    selectionModel()->setCurrentIndex(current, QItemSelectionModel::NoUpdate);
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    updateGeometries();
    scrollTo(current);
}

void CardTable::selectRows(int first, std::size_t count) {
    highlightRows(first, count);
    publishSelection();
}

std::vector<TrackRef> CardTable::selectedTracks() const {
    std::set<int> selected;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row) selected.insert(row);
    if (selected.empty() && currentIndex().isValid()) selected.insert(currentIndex().row());
    std::vector<TrackRef> tracks;
    for (const int row : selected)
        if (rows_->rowAt(row).kind == Kind::Track) tracks.push_back(rows_->rowAt(row).at);
    return tracks;
}

void CardTable::startTyping(const QModelIndex& index) {
    setFocus();
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    selectRows(index.row());
    edit(index, AllEditTriggers, nullptr);
}

void CardTable::finishTyping() {
    QWidget* editor = state() == EditingState ? indexWidget(currentIndex()) : nullptr;
    if (!editor) return;
    commitData(editor);
    closeEditor(editor, QAbstractItemDelegate::NoHint);
}

bool CardTable::event(QEvent* event) {
    if (event->type() == QEvent::FontChange) fitColumns();
    // A stack chosen while the view was hidden was scrolled to before the view had its size.
    if (event->type() == QEvent::Show && currentStack_) bringIntoView(*currentStack_);
    return QTableView::event(event);
}

void CardTable::commitData(QWidget* editor) {
    QTableView::commitData(editor);
    // The track may name another cue now.
    if (const auto row = currentRow(); row && row->kind == Kind::Track && selectionModel()->hasSelection())
        publishSelection();
}

void CardTable::dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles) {
    // The table would put the cell's value back over what is being typed, each time a track starts or ends.
    if (state() == EditingState)
        viewport()->update();
    else
        QTableView::dataChanged(first, last, roles);
}

void CardTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    viewport()->update();
}

} // namespace cuestack
