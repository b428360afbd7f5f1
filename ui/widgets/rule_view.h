#pragma once

#include "models/tables/rule_table.h"

#include <QTableView>

namespace cuestack {

/// Shows a `RuleTable`, or a filter over one. It takes the window's keys for deleting, duplicating and moving rows.
class RuleView final : public QTableView {
    Q_OBJECT

public:
    RuleView(QAbstractItemModel* model, const Document& document);

    /// In characters, from the first column on. A 0 takes what room is left.
    void setColumnWidths(std::initializer_list<int> widths);
    /// Rising.
    std::vector<std::size_t> selectedRows() const;

    // Each of these has `change` edit the model, and if that gives true, moves on to where the work continues.
    /// After the selection, or last.
    void insertRows(int columnToFocus, const std::function<bool(int before)>& change);
    void removeSelectedRows(const std::function<bool(const std::vector<std::size_t>& rows)>& change);
    void shiftCurrentRow(int places, const std::function<bool(int row, int target)>& change);

signals:
    void removeRequested();
    void duplicateRequested();
    void moveRequested(int places);
    /// As a pattern is typed: what is wrong with it, or nothing.
    void patternFaultChanged(const QString& fault);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace cuestack
