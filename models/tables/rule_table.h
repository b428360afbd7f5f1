#pragma once

#include "models/edits/entry.h"
#include "models/workspace/workspace.h"

#include <QAbstractTableModel>

namespace cuestack {

/// A numbered list of steps or triggers, edited in its cells as text. Its first column is the number.
class RuleTable : public QAbstractTableModel {
    Q_OBJECT

public:
    enum class Mark { None, Playing, Next, Warning, Error, Passed };
    enum Role {
        MarkRole = Qt::UserRole,
        FieldRole, ///< A `const FieldInfo*` that says how the cell is edited.
        IsPatternRole,
        IsListRole,
        RecedesRole, ///< It holds its default, so the eye need not stop there.
    };

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// The worst of a row's problems, or null.
    const Problem* problemOf(int row) const;

protected:
    struct Column {
        QString label;
        QString help;
    };
    struct Cell {
        QString shown;
        QString exact;
        const FieldInfo* field = nullptr; ///< With none, it cannot be edited.
        bool recedes = false;
        bool isPattern = false;
        bool isList = false; ///< Names with commas between.
    };

    RuleTable(Workspace& workspace, std::vector<Column> columns, QObject* parent);

    template <class Record>
    static Cell cellOf(const Record& record, const Field<Record>& field) {
        const Value value = field.get(record);
        return {value == Value() ? QString() : displayText(field, value), exactText(field, value), &field,
                value == field.defaultValue};
    }

    /// Takes on the document as it stands. A subclass calls it once it is made.
    void refresh();

    virtual int countRows() const = 0;
    virtual Cell cellAt(int row, int column) const = 0;
    /// Throws `EditRefused`.
    virtual bool enter(int row, int column, const QString& typed) = 0;
    virtual std::optional<int> rowOf(const Problem& problem) const = 0;
    virtual Mark activityOf(int /*row*/) const { return Mark::None; }

    Workspace& workspace() const { return workspace_; }

private:
    bool holds(const QModelIndex& index) const { return index.isValid() && index.row() < countRows(); }

    Workspace& workspace_;
    std::vector<Column> columns_;
    int rows_ = 0;
    std::map<int, Problem> problems_;
};

} // namespace cuestack
