#pragma once

#include "models/audition/audition.h"

#include <QAbstractTableModel>

#include <deque>

namespace cuestack {

/// The engine's latest decisions, oldest first.
class LogModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { TimeColumn, EventColumn, CueColumn, StackColumn, DetailColumn, ColumnCount };
    static constexpr std::size_t mostRows = 5000;

    explicit LogModel(const Audition& audition, QObject* parent = nullptr);

    const Decision& decisionAt(int row) const { return decisions_[row]; }
    void clear();

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void append(const std::vector<Decision>& decisions);

    std::deque<Decision> decisions_;
};

} // namespace cuestack
