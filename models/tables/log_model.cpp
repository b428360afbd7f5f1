#include "models/tables/log_model.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/scenarios/replay/decision_words.h"

namespace cuestack {

namespace {

QString detailOf(const Decision& decision) {
    const Origin& origin = decision.origin;
    QStringList causes;
    if (origin.trigger) causes += LogModel::tr("trigger %1").arg(numberOf(*origin.trigger));
    if (!origin.score.empty()) causes += LogModel::tr("score %1").arg(toQt(origin.score));
    if (origin.step) causes += LogModel::tr("step %1").arg(*origin.step + 1);
    if (!origin.instrument.empty()) causes += LogModel::tr("instrument %1").arg(toQt(origin.instrument));
    if (origin.action) causes += LogModel::tr("action %1 of %2").arg(*origin.action + 1).arg(toQt(origin.actionOf));
    if (decision.target != 0 && !origin.action) causes += LogModel::tr("a change to play %1").arg(decision.target);
    if (decision.play == 0 && !decision.emitter.empty())
        causes += LogModel::tr("emitter %1").arg(toQt(decision.emitter));
    if (const std::string& words = decision.text.empty() ? origin.asked : decision.text; !words.empty())
        causes += toQt(inQuotes(words));
    const bool needsNoReason = decision.event == Event::ScoreStart && decision.reason == Reason::Requested;
    // The nearest name goes first, since a narrow column cuts off the end.
    const QString why = origin.nearest.empty()
                            ? whyOf(decision)
                            : toQt(offerOf(origin.nearest) + ' ' + explanationOf(decision.reason)).trimmed();
    QStringList parts{causes.isEmpty() ? QString() : causes.join(", ") + ':', needsNoReason ? QString() : why,
                      toQt(decision.file)};
    parts.removeAll(QString(""));
    return parts.size() == 1 && !causes.isEmpty() ? causes.join(", ") : parts.join(' ');
}

/// A part stands under its sound, by its depth.
QString indentOf(const Decision& decision) {
    if (!decision.partOf) return {};
    return QString(2 * std::ssize(decision.partOf->path.steps()) - 1, ' ') + u'\u2514' + ' ';
}

} // namespace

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
    case CueColumn: return indentOf(decision) + nameOfPlay(decision);
    case StackColumn: return toQt(decision.stack);
    default: return detailOf(decision);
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
