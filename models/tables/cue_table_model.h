#pragma once

#include "models/edits/entry.h"
#include "models/formats/sheet/cue_columns.h"
#include "models/tables/cue_order.h"
#include "models/workspace/workspace.h"

#include <QAbstractTableModel>

namespace cuestack {

enum class CueMark { None, Playing, Error, Warning, Hidden };

/// The cues of the browsed bank or folder, filtered and sorted. An edited row stays where it is until the next sort or
/// filter, so that nothing moves under the pointer.
class CueTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit CueTableModel(Workspace& workspace, QObject* parent = nullptr);

    CueId cueAt(int row) const { return rows_[row]; }
    /// -1 when it is not shown.
    int rowOf(CueId cue) const;
    CueMark markOf(CueId cue) const;
    const std::vector<CueId>& cues() const { return rows_; }

    const QString& filter() const { return filter_; }
    void setFilter(const QString& filter);
    /// What that filter would find in every bank, by name.
    std::vector<CueId> search(const QString& filter);

    /// As the cue plays, with what its folder passes down.
    Value settingOf(CueId cue, const Field<Cue>& field) const;
    /// Whether a folder decides it, or adds to it.
    bool isInherited(CueId cue, const Field<Cue>& field) const;
    /// Sets a cell's field: in every selected cue when its row is one of them. Refuses one that would do nothing.
    bool enter(const QModelIndex& index, Entry entry, Gesture gesture = Gesture::None);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void prepare(const StoredProject& project, Handovers& handovers);
    void start();
    void follow(const Catalog& before);
    void followVoices();
    void sortAll();
    void showRows();
    void announce(int firstColumn, int lastColumn);

    QString textOf(CueId id, const CueColumn& column) const;
    QString noteOn(CueId cue) const;
    QString noteOn(CueId cue, const Field<Cue>& field) const;

    Workspace& workspace_;
    CueOrder order_;
    std::vector<CueId> sorted_;
    bool isSortStale_ = true;
    std::vector<CueId> rows_;
    std::vector<int> rowById_;
    std::vector<BankId> openBanks_;
    std::set<CueId> playing_;
    QString filter_;
    int sortColumn_ = cueColumnIndex("name");
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

} // namespace cuestack
