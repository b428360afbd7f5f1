#pragma once

#include "engine/catalog/problem.h"

#include <QAbstractTableModel>

#include <memory>

namespace cuestack {

/// A row for each problem. It shares the list it is given, so that its size costs nothing.
class ProblemListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { MessageColumn, PlaceColumn, FileColumn, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    const std::shared_ptr<const Problems>& problems() const { return problems_; }
    void setProblems(std::shared_ptr<const Problems> problems);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const Problems> problems_ = std::make_shared<Problems>();
};

} // namespace cuestack
