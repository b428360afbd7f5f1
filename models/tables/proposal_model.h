#pragma once

#include "models/document/document.h"
#include "models/import/offers/part_offer.h"
#include "models/import/sounds/destination.h"
#include "models/import/sounds/folder_planner.h"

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
    /// The project's folder for new cues. With `tree`, they go below it as their files lie.
    void setFolders(std::string base, std::optional<FolderPlanner> tree);
    /// Whether importing this cue's row would do anything.
    bool changesProject(int row) const;

    /// Makes one cue of these cues and takes, and returns it.
    QModelIndex group(const QModelIndexList& chosen);
    /// Makes a cue of each of these takes, and of each take of these cues. Returns the first.
    QModelIndex split(const QModelIndexList& chosen);

    /// The switches and sequences that could be made. One that is taken is one row.
    const std::vector<PartOffer>& offers() const { return offers_; }
    bool isTaken(std::size_t offer) const;
    void setTaken(std::size_t offer, bool isTaken);
    void nameParameter(std::size_t offer, qsizetype level, const QString& name);
    /// Makes one switch of these cues, as an offer that is taken, and returns it. Otherwise it is `refused`.
    QModelIndex makeSwitch(const QModelIndexList& chosen);

    struct Counts {
        qint64 cues = 0;
        qint64 sounds = 0;
    };

    // Of those that are ticked.
    Counts counts() const { return {std::ssize(rowsNamed_), tickedTakes_}; }
    /// Throws `EditRefused` for a parameter whose name will not do.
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
    void offersChanged();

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
        QString proposedName;             ///< Before the destination has had its say.
        std::optional<std::size_t> offer; ///< Of which it is the whole.
    };

    ProposedCue cueOf(const Row& row) const;
    /// Takes their sounds out of the rows that have them. Returns the first new row.
    int replaceRows(const std::vector<ProposedCue>& cues, std::optional<std::size_t> offer);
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
    std::string baseFolder_;
    std::optional<FolderPlanner> folderTree_;
    std::vector<PartOffer> offers_;
    std::vector<Row> rows_;
    std::unordered_map<std::string, int> rowsNamed_; ///< Ticked rows, by name in folded case.
    qint64 tickedTakes_ = 0;
};

} // namespace cuestack
