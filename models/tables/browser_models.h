#pragma once

#include "models/workspace/workspace.h"

#include <QAbstractTableModel>

namespace cuestack {

/// The records of one kind, each with a name and a short figure beside it.
class BrowserModel : public QAbstractTableModel {
    Q_OBJECT

public:
    struct Row {
        Subject subject;
        QString name;
        QString figure;
        QString note;
        std::optional<bool> isOpen;
        bool needsAttention = false;
        QString memory;
        std::optional<int> depth;       ///< In a tree.
        std::optional<bool> isUnfolded; ///< For a row of a tree that has others below it.

        bool operator==(const Row&) const = default;
    };

    BrowserModel(Workspace& workspace, const KindInfo& kind);

    const KindInfo& kind() const { return kind_; }
    const Row& rowAt(int row) const { return rows_[row]; }
    /// -1 when it is not listed.
    int rowOf(const Subject& subject) const;
    void setFilter(const QString& filter);
    virtual void setUnfolded(int /*row*/, bool /*isUnfolded*/) {}

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

protected:
    Workspace& workspace() const { return workspace_; }
    bool isFiltered() const { return !filter_.isEmpty(); }
    /// With only their names.
    virtual std::vector<Row> makeRows();
    void refresh();

private:
    Workspace& workspace_;
    const KindInfo& kind_;
    std::vector<Row> rows_;
    QString filter_;
};

/// "All cues", then each bank with its open switch, its count and what its sounds take in memory.
class BankListModel : public BrowserModel {
public:
    explicit BankListModel(Workspace& workspace);

    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 3; }

private:
    std::vector<Row> makeRows() override;

    RecordTable<Cue> counted_;
    std::map<BankId, int> counts_;
};

/// Each stack, with what it holds now against its limit.
class StackListModel : public BrowserModel {
public:
    explicit StackListModel(Workspace& workspace);

private:
    std::vector<Row> makeRows() override;
};

} // namespace cuestack
