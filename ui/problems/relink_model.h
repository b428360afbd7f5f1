#pragma once

#include "models/problems/problem_fixes.h"
#include "models/problems/sound_finder.h"

#include <QAbstractTableModel>

namespace cuestack {

/// The missing files and what each would be relinked to. Only a ticked row is relinked.
class RelinkModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { MissingColumn, FoundColumn, ReasonColumn, ColumnCount };

    struct Row {
        LostSound sound;
        std::size_t choice = 0; ///< Among its candidates.
        bool isTicked = false;
        bool isDecided = false; ///< By the designer, so that another search leaves it alone.

        bool isGuess() const { return !isTicked && !isDecided && !sound.candidates.empty(); }
    };

    using QAbstractTableModel::QAbstractTableModel;

    const std::vector<Row>& rows() const { return rows_; }
    /// Ticks what is sure, and lists what needs an answer first.
    void setSounds(std::vector<LostSound> sounds);
    void choose(int row, const Candidate& candidate);
    void tickGuesses();
    Relinks relinks() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void announce(int first, int last);

    std::vector<Row> rows_;
};

} // namespace cuestack
