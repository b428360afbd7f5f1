#pragma once

#include "models/document/document.h"
#include "models/import/sounds/destination.h"

#include <QAbstractItemModel>

#include <unordered_map>

namespace cuestack {

/// The cues that a scan proposes, each over its takes, for the designer to correct before they are added.
class ProposalModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { NameColumn, SoundsColumn, NoteColumn, ColumnCount };

    explicit ProposalModel(const Document& document) : document_(document) {}

    /// Drops every correction.
    void propose(const std::vector<FoundSound>& sounds, bool groupsTakes);
    /// Where they will go, which decides the notes, and unticks the sounds that are there already.
    void setDestination(const Destination& destination);
    /// Whether importing this cue's row would do anything.
    bool changesProject(int row) const;

    /// Makes one cue of these cues and takes, and returns it.
    QModelIndex group(const QModelIndexList& chosen);
    /// Makes a cue of each of these takes, and of each take of these cues. Returns the first.
    QModelIndex split(const QModelIndexList& chosen);

    struct Counts {
        qint64 cues = 0;
        qint64 sounds = 0;
    };

    // Of those that are ticked.
    Counts counts() const { return {std::ssize(rowsNamed_), tickedTakes_}; }
    std::vector<ProposedCue> chosenCues() const;

    /// A take's sound, or a cue's first.
    const FoundSound& soundAt(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void refused(const QString& why);

private:
    struct TakeRow {
        FoundSound sound;
        bool isTicked = true;
        bool isTickedByHand = false; ///< Or unticked.
    };
    struct Row {
        QString name;
        std::vector<TakeRow> takes;
        bool isNamedByHand = false;
    };

    QModelIndex regroup(const QModelIndexList& chosen, bool intoOne);
    void tickNewSounds();
    void countNames();
    void announceChange();
    /// See `ProposedCue::home`. For a row that the designer named, only the name counts.
    std::optional<CueId> homeOf(const Row& row) const;
    QString noteOn(const Row& row) const;
    /// Empty unless the destination knows every one of them.
    QString noteOnPlayed(std::span<const TakeRow> takes) const;

    const Document& document_;
    Destination destination_;
    std::vector<Row> rows_;
    std::unordered_map<std::string, int> rowsNamed_; ///< Ticked rows, by name in folded case.
    qint64 tickedTakes_ = 0;
};

} // namespace cuestack
