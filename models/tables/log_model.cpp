#include "models/tables/log_model.h"

#include "models/lanes/lane_words.h"
#include "models/qt_text.h"

namespace cuestack {

LogModel::LogModel(const Audition& audition, QObject* parent) : QAbstractTableModel(parent) {
    connect(&audition, &Audition::decided, this, &LogModel::append);
    connect(&audition, &Audition::restarted, this, &LogModel::clear);
}

void LogModel::clear() {
    beginResetModel();
    decisions_.clear();
    endResetModel();
}

void LogModel::append(const std::vector<Decision>& decisions) {
    const int added = static_cast<int>(std::min(decisions.size(), mostRows));
    if (const int excess = rowCount() + added - static_cast<int>(mostRows); excess > 0) {
        beginRemoveRows({}, 0, excess - 1);
        decisions_.erase(decisions_.begin(), decisions_.begin() + excess);
        endRemoveRows();
    }
    beginInsertRows({}, rowCount(), rowCount() + added - 1);
    decisions_.insert(decisions_.end(), decisions.end() - added, decisions.end());
    endInsertRows();
}

int LogModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(decisions_.size());
}

int LogModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant LogModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole) return headerData(index.column(), Qt::Horizontal, role);
    if (role != Qt::DisplayRole) return {};
    const Decision& decision = decisionAt(index.row());
    switch (index.column()) {
    case TimeColumn: return QString::number(static_cast<double>(decision.frame) / outputRateHz, 'f', 3) + " s";
    case EventColumn: return nameOf(decision.event);
    case CueColumn: return toQt(decision.cue);
    case StackColumn: return toQt(decision.stack);
    default: return QString("%1 %2").arg(whyOf(decision.event, decision.reason), toQt(decision.file)).trimmed();
    }
}

QVariant LogModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | (section == TimeColumn ? Qt::AlignRight : Qt::AlignLeft));
    if (role != Qt::DisplayRole) return {};
    return QStringList{tr("Time"), tr("Event"), tr("Cue"), tr("Stack"), tr("Why, or what played")}.value(section);
}

} // namespace cuestack
