#include "ui/stacks/stack_cards.h"

#include <QScopedValueRollback>

namespace cuestack {

std::optional<StackRows::Row> StackCards::currentRow() const {
    return currentIndex().isValid() ? std::optional(rows_->rowAt(currentIndex().row())) : std::nullopt;
}

void StackCards::findCurrentStack() {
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

void StackCards::publishSelection() {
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

void StackCards::followSelection() {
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

void StackCards::bringIntoView(StackId stack) {
    executeDelayedItemsLayout();
    updateGeometries();
    // The heading last, for a card that is taller than the view.
    scrollTo(rows_->index(rows_->adderOf(stack), StackRows::Name));
    scrollTo(rows_->index(rows_->headingOf(stack), StackRows::Name));
}

void StackCards::highlightRows(int first, std::size_t count) {
    const QModelIndex current = rows_->index(first, std::max(currentIndex().column(), 0));
    const QItemSelection rows(rows_->index(first, 0),
                              rows_->index(first + static_cast<int>(count) - 1, StackRows::ColumnCount - 1));
    selectionModel()->setCurrentIndex(current, QItemSelectionModel::NoUpdate);
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    updateGeometries();
    scrollTo(current);
}

void StackCards::selectRows(int first, std::size_t count) {
    highlightRows(first, count);
    publishSelection();
}

std::vector<TrackRef> StackCards::selectedTracks() const {
    std::set<int> selected;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row) selected.insert(row);
    if (selected.empty() && currentIndex().isValid()) selected.insert(currentIndex().row());
    std::vector<TrackRef> tracks;
    for (const int row : selected)
        if (rows_->rowAt(row).kind == Kind::Track) tracks.push_back(rows_->rowAt(row).at);
    return tracks;
}

} // namespace cuestack
