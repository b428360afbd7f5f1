#pragma once

#include "models/lint/audio_finding.h"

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
    /// Those behind the last rows, or null.
    void setFindings(std::shared_ptr<const AudioFindings> findings) { findings_ = std::move(findings); }
    /// Null for a problem that no audio check found.
    const AudioFinding* findingAt(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const Problems> problems_ = std::make_shared<Problems>();
    std::shared_ptr<const AudioFindings> findings_;
};

} // namespace cuestack
