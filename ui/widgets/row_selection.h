#pragma once

#include <QItemSelectionModel>

class QTableView;

namespace cuestack {

/// Selects whole rows at a cost that is linear however scattered they are. Qt compares every pair of selected runs on
/// each change, and searches them all for each cell it paints, so it is told only of the rows in sight.
class RowSelection final : public QItemSelectionModel {
    Q_OBJECT

public:
    /// Installs itself in the view, which must have its model.
    explicit RowSelection(QTableView& view);

    const std::vector<bool>& rows() const { return rows_; }
    /// Emits no `rowsChanged`.
    void setRows(std::vector<bool> rows);

    using QItemSelectionModel::select;
    void select(const QItemSelection& selection, SelectionFlags command) override;

signals:
    void rowsChanged();

private:
    void showVisibleRows();

    QTableView& view_;
    std::vector<bool> rows_;
    std::vector<bool> settled_; ///< Without the latest run, which Shift replaces.
};

} // namespace cuestack
