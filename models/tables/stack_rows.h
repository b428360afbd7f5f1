#pragma once

#include "models/stacks/track_activity.h"
#include "models/stacks/track_plan.h"
#include "models/workspace/workspace.h"

#include <QAbstractTableModel>

namespace cuestack {

/// Every stack as a run of rows: its heading, its tracks, and a row that adds one.
class StackRows : public QAbstractTableModel {
    Q_OBJECT

public:
    /// `Number` is a heading's limit and a track's priority. A heading's `State` plays or stops the stack.
    enum Column { Name, Sound, Async, Number, State, ColumnCount };
    enum class Kind { Heading, Track, Adder };
    /// How a cell's text should look, under `toneRole`.
    enum class Tone { Plain, Dim, Inherited, Good, Warning, Error };
    static constexpr int toneRole = Qt::UserRole;

    struct Row {
        Kind kind = Kind::Heading;
        TrackRef at; ///< The index is 0 but for a track.

        bool operator==(const Row&) const = default;
    };

    explicit StackRows(Workspace& workspace, QObject* parent = nullptr);

    const Row& rowAt(int row) const { return rows_[row]; }
    /// -1 for a stack that is not listed.
    int headingOf(StackId stack) const;
    int adderOf(StackId stack) const;
    int rowOf(TrackRef track) const { return headingOf(track.stack) + 1 + static_cast<int>(track.index); }
    const Stack& stackOf(const Row& row) const { return stacks_[row.at.stack]; }
    const TrackPlan& planOf(TrackRef track) const;
    /// Whether its sound is a file, with no cue to hold a gain.
    bool namesFile(TrackRef track) const;
    const std::string& targetOf(TrackRef track) const { return stacks_[track.stack].tracks[track.index].target; }

    /// Of a heading's or a track's `Number` cell. A track with no priority of its own shows the one it inherits.
    static const FieldInfo& numberFieldOf(const Row& row);
    Value numberOf(const Row& row) const;
    bool setNumber(Row row, const Entry& entry, Gesture gesture = Gesture::None);

    /// Whether it holds any play.
    bool isBusy(StackId stack) const;
    /// From its first track, whatever it was playing.
    void play(StackId stack);
    void stop(StackId stack);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role = Qt::EditRole) override;

private:
    struct Cell {
        QString text;
        Tone tone = Tone::Plain;
        QString help;
    };

    void follow(const Catalog& before);
    void listStacks();
    void followLoads();
    void refresh(Column first, Column last);
    Cell headingCell(const Row& row, int column) const;
    Cell contentCell(const Stack& stack) const;
    Cell trackCell(const Row& row, int column) const;
    Cell stateCell(const Row& row) const;
    bool setName(const Row& row, const QString& typed);

    Workspace& workspace_;
    TrackActivity activity_;
    RecordTable<Stack> stacks_; ///< The revision that `rows_` lists.
    std::vector<Row> rows_;
    std::map<StackId, int> headings_;
    TargetProblems problems_;
    std::map<StackId, std::pair<int, int>> loads_;                ///< Sounding and waiting, of the busy stacks.
    mutable std::map<StackId, std::vector<TrackPlan>> plans_;     ///< Of the stacks that were looked at.
    mutable std::optional<std::map<std::string, int>> cueCounts_; ///< By the stack's name.
};

} // namespace cuestack
