#include "ui/widgets/row_selection.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace cuestack {

RowSelection::RowSelection(QTableView& view) : QItemSelectionModel(view.model(), &view), view_(view) {
    view.setSelectionModel(this);
    connect(view.verticalScrollBar(), &QScrollBar::valueChanged, this, &RowSelection::showVisibleRows);
    connect(view.verticalHeader(), &QHeaderView::geometriesChanged, this, &RowSelection::showVisibleRows);
    connect(view.verticalScrollBar(), &QScrollBar::rangeChanged, this, &RowSelection::showVisibleRows);
}

void RowSelection::setRows(std::vector<bool> rows) {
    if (rows != rows_) settled_ = rows_ = std::move(rows);
    showVisibleRows();
}

void RowSelection::select(const QItemSelection& selection, SelectionFlags command) {
    if (command == NoUpdate) return;
    if (command.testFlag(Clear))
        settled_.clear();
    else if (!command.testFlag(Current))
        settled_ = rows_;
    settled_.resize(model()->rowCount());
    std::vector<bool> rows = settled_;
    for (const QItemSelectionRange& range : selection)
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            rows[row] = command.testFlag(Toggle) ? !settled_[row] : command.testFlag(Select);
    const bool hasChanged = std::exchange(rows_, rows) != rows;
    showVisibleRows();
    if (hasChanged) emit rowsChanged();
}

void RowSelection::showVisibleRows() {
    // The margin covers a view that has scrolled or grown, but has not been laid out yet.
    constexpr int marginRows = 50;
    const int top = std::max(0, view_.rowAt(0));
    const int height = view_.viewport()->height() / view_.verticalHeader()->defaultSectionSize();
    const int end = std::min({top + height + marginRows, model()->rowCount(), static_cast<int>(rows_.size())});
    QItemSelection runs;
    for (int row = std::max(0, top - marginRows); row < end; ++row) {
        if (!rows_[row]) continue;
        const int first = row;
        while (row + 1 < end && rows_[row + 1]) ++row;
        runs.select(model()->index(first, 0), model()->index(row, model()->columnCount() - 1));
    }
    if (runs != QItemSelectionModel::selection()) QItemSelectionModel::select(runs, ClearAndSelect);
}

} // namespace cuestack
