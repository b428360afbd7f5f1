#pragma once

#include "models/import/import_draft.h"

#include <QAbstractTableModel>

namespace cuestack {

/// The packages of a scan, a row each, for the designer to tick. They must outlive it.
class PackageModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { FileColumn, KindColumn, ContentColumn, ResultColumn, ColumnCount };

    explicit PackageModel(const std::vector<Package>& packages) : packages_(packages), rows_(packages.size()) {}

    std::vector<const Package*> ticked() const;
    /// A tally for each of `ticked`.
    void showResults(const std::vector<ImportTally>& tallies);

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void ticksChanged();

private:
    struct Row {
        bool isTicked = true;
        QString result;
    };

    const std::vector<Package>& packages_;
    std::vector<Row> rows_;
};

} // namespace cuestack
