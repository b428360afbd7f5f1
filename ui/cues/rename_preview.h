#pragma once

#include "models/document/document.h"
#include "models/edits/batch_rename.h"

#include <QAbstractTableModel>

namespace cuestack {

/// Each cue's name, before and after a rule, and what is wrong with the new one.
class RenamePreview : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { OldColumn, NewColumn, NoteColumn, ColumnCount };

    RenamePreview(const Document& document, std::vector<CueId> cues) : document_(document), cues_(std::move(cues)) {}

    /// Throws `EditRefused` for a bad rule or name, and then shows no changes.
    void apply(const RenameRule& rule);
    /// Only the names that change.
    const Renames& renames() const { return renames_; }
    qint64 clashCount() const { return std::ssize(clashes_); }
    /// Invalid when there is none.
    QModelIndex firstClash() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    bool clashes(CueId cue) const { return std::ranges::binary_search(clashes_, cue); }
    QString noteOn(CueId cue) const;

    const Document& document_;
    std::vector<CueId> cues_;
    Renames renames_;
    std::vector<CueId> clashes_; ///< In rising order.
};

} // namespace cuestack
