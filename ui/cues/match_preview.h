#pragma once

#include "models/problems/audio/loudness_match.h"

#include <QAbstractTableModel>

namespace cuestack {

/// A row for each cue or take, with its level before and after matching.
class MatchPreview final : public QAbstractTableModel {
public:
    enum Column { NameColumn, BeforeColumn, AfterColumn, PeakColumn, GainColumn, OutcomeColumn, ColumnCount };

    explicit MatchPreview(const Document& document) : document_(document) {}

    const Matches& matches() const { return matches_; }
    void setMatches(Matches matches);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    QString textOf(const Match& match, int column) const;

    const Document& document_;
    Matches matches_;
};

} // namespace cuestack
