#pragma once

#include "models/merge/conflict.h"

#include <QAbstractTableModel>
#include <QTableView>

namespace cuestack {

/// A row for each conflict, in which one of the two sides' values can be checked.
class ConflictModel : public QAbstractTableModel {
public:
    enum Column { Setting, Base, Mine, Theirs, ColumnCount };

    /// `headings` has one for each column.
    ConflictModel(const Conflicts& conflicts, QStringList headings)
        : conflicts_(conflicts), headings_(std::move(headings)), sides_(conflicts.size()) {}

    /// For each conflict, the side that is checked.
    const std::vector<std::optional<Side>>& sides() const { return sides_; }
    void chooseEverywhere(Side side);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Checks the cell, whatever the value: a side is given up only by choosing the other.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    const Conflicts& conflicts_;
    QStringList headings_;
    std::vector<std::optional<Side>> sides_;
};

/// Shows the values as radio buttons, which a click anywhere in the cell or Space presses.
QTableView* makeConflictTable(ConflictModel& model);

} // namespace cuestack
