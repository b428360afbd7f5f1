#include "models/tables/rule_table.h"

#include "models/base/qt_text.h"

namespace cuestack {

RuleTable::RuleTable(Workspace& workspace, std::vector<Column> columns, QObject* parent)
    : QAbstractTableModel(parent), workspace_(workspace), columns_(std::move(columns)) {
    connect(&workspace.document, &Document::changed, this, &RuleTable::refresh);
    connect(&workspace.problems, &ProblemMonitor::changed, this, &RuleTable::refresh);
    connect(&workspace.document, &Document::reset, this, [this] {
        // A cell that was being typed in belongs to the project that has gone.
        beginResetModel();
        rows_ = 0;
        endResetModel();
        refresh();
    });
}

// Rows come and go at the end, so that the selection and a cell that is being typed in stay where they are.
void RuleTable::refresh() {
    problems_.clear();
    for (const Problem& problem : workspace_.problems.problems())
        if (const std::optional<int> row = rowOf(problem)) problems_.emplace(*row, problem);
    if (const int count = countRows(); count > rows_) {
        beginInsertRows({}, rows_, count - 1);
        rows_ = count;
        endInsertRows();
    } else if (count < rows_) {
        beginRemoveRows({}, count, rows_ - 1);
        rows_ = count;
        endRemoveRows();
    }
    if (rows_ > 0) emit dataChanged(index(0, 0), index(rows_ - 1, columnCount() - 1));
}

const Problem* RuleTable::problemOf(int row) const {
    const auto found = problems_.find(row);
    return found == problems_.end() ? nullptr : &found->second;
}

int RuleTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant RuleTable::data(const QModelIndex& index, int role) const {
    if (!holds(index)) return {};
    const Problem* problem = problemOf(index.row());
    const auto cell = [&] {
        return index.column() == 0 ? Cell{.shown = QString::number(index.row() + 1), .recedes = true}
                                   : cellAt(index.row(), index.column());
    };
    switch (role) {
    case Qt::DisplayRole: return cell().shown;
    case Qt::EditRole: return cell().exact;
    case Qt::AccessibleDescriptionRole: return problem ? toQt(problem->message) : QString();
    case FieldRole: return QVariant::fromValue(cell().field);
    case IsPatternRole: return cell().isPattern;
    case IsListRole: return cell().isList;
    case RecedesRole: return cell().recedes;
    case MarkRole:
        if (const Mark activity = activityOf(index.row()); activity != Mark::None || !problem)
            return QVariant::fromValue(activity);
        return QVariant::fromValue(problem->severity == Severity::Error ? Mark::Error : Mark::Warning);
    default: return {};
    }
}

QVariant RuleTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::DisplayRole) return columns_[section].label;
    if (role == Qt::ToolTipRole) return columns_[section].help;
    return role == Qt::TextAlignmentRole ? static_cast<int>(Qt::AlignLeft | Qt::AlignVCenter) : QVariant();
}

Qt::ItemFlags RuleTable::flags(const QModelIndex& index) const {
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    return flags.setFlag(Qt::ItemIsEditable, data(index, FieldRole).value<const FieldInfo*>() != nullptr);
}

bool RuleTable::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) return false;
    try {
        return enter(index.row(), index.column(), value.toString());
    } catch (const EditRefused& refusal) {
        emit workspace_.document.refused(refusal.what());
        return false;
    }
}

} // namespace cuestack
