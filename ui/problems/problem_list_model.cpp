#include "ui/problems/problem_list_model.h"

#include "engine/base/unicode.h"
#include "models/base/qt_text.h"
#include "models/problems/dismissals.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QFont>

namespace cuestack {
namespace {

QString headingOf(const Problem& problem, ProblemListModel::Grouping grouping) {
    using Grouping = ProblemListModel::Grouping;
    if (grouping == Grouping::None) return {};
    if (grouping == Grouping::Kind) return labelOfKind(problem.kind);
    // A place is such as `cue "a, b", clip 2`.
    const std::size_t quote = problem.place.rfind('"');
    const std::string record = problem.place.substr(0, problem.place.find(',', quote == std::string::npos ? 0 : quote));
    const std::string& heading = grouping == Grouping::File ? problem.file : record;
    return heading.empty() ? QObject::tr("The project") : toQt(heading);
}

} // namespace

void ProblemListModel::show(std::shared_ptr<const Problems> problems, const QString& filter, Grouping grouping) {
    std::vector<std::string> words;
    for (const QString& word : filter.split(' ', Qt::SkipEmptyParts)) words.push_back(matchKey(word.toStdString()));
    beginResetModel();
    problems_ = std::move(problems);
    groups_.clear();
    QHash<QString, std::size_t> places;
    for (const Problem& problem : *problems_) {
        const std::string text =
            words.empty() ? "" : matchKey(describe(problem) + ' ' + labelOfKind(problem.kind).toStdString());
        if (std::ranges::any_of(words, [&](const std::string& word) { return text.find(word) == std::string::npos; }))
            continue;
        const QString heading = headingOf(problem, grouping);
        if (!places.contains(heading)) {
            places[heading] = groups_.size();
            groups_.push_back({heading});
        }
        groups_[places[heading]].problems.push_back(&problem);
    }
    listRows();
    endResetModel();
}

void ProblemListModel::listRows() {
    rows_.clear();
    for (const Group& group : groups_) {
        if (!group.heading.isEmpty()) rows_.push_back({&group});
        if (group.heading.isEmpty() || openHeadings_.contains(group.heading))
            for (const Problem* problem : group.problems) rows_.push_back({&group, problem});
    }
}

void ProblemListModel::openOrClose(int row) {
    const Group& group = *rows_[row].group;
    const int last = row + static_cast<int>(group.problems.size());
    const bool opens = openHeadings_.erase(group.heading) == 0;
    if (opens) openHeadings_.insert(group.heading);
    opens ? beginInsertRows({}, row + 1, last) : beginRemoveRows({}, row + 1, last);
    listRows();
    opens ? endInsertRows() : endRemoveRows();
    emit dataChanged(index(row, 0), index(row, 0));
}

const Problem* ProblemListModel::problemAt(int row) const {
    return rows_[row].problem;
}

std::vector<const Problem*> ProblemListModel::problemsAt(int row) const {
    return rows_[row].problem ? std::vector{rows_[row].problem} : rows_[row].group->problems;
}

const AudioFinding* ProblemListModel::findingOf(const Problem& problem) const {
    const auto index =
        findings_ ? &problem - problems_->data() - (std::ssize(*problems_) - std::ssize(*findings_)) : -1;
    return index < 0 ? nullptr : &(*findings_)[index];
}

std::size_t ProblemListModel::matchCount() const {
    std::size_t count = 0;
    for (const Group& group : groups_) count += group.problems.size();
    return count;
}

int ProblemListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant ProblemListModel::headingData(const Group& group, int role) const {
    if (role == Qt::DisplayRole)
        return QString("%1 %2 (%3)")
            .arg(openHeadings_.contains(group.heading) ? "\u25be" : "\u25b8", group.heading,
                 QString::number(group.problems.size()));
    if (role == Qt::ToolTipRole)
        return plainToolTip(tr("Click to open or close. The buttons above act on all of these."));
    if (role != Qt::FontRole) return {};
    QFont bold;
    bold.setBold(true);
    return bold;
}

int ProblemListModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ProblemListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const bool isMessage = index.column() == MessageColumn;
    if (!problemAt(index.row())) return isMessage ? headingData(*rows_[index.row()].group, role) : QVariant();
    const Problem& problem = *problemAt(index.row());
    if (role == Qt::DisplayRole) {
        if (isMessage) return toQt(problem.message);
        if (index.column() == PlaceColumn) return toQt(problem.place);
        return toQt(problem.line > 0 ? problem.file + ':' + std::to_string(problem.line) : problem.file);
    }
    if (role == Qt::DecorationRole && isMessage)
        return problem.severity == Severity::Error ? themedIcon("error", &ThemeColors::error)
                                                   : themedIcon("warning", &ThemeColors::warning);
    if (role == Qt::ForegroundRole && index.column() == FileColumn) return colors().dimText;
    if (role == Qt::AccessibleTextRole && isMessage) return toQt(describe(problem));
    if (role == Qt::ToolTipRole) return plainToolTip(toQt(describe(problem)));
    return {};
}

QVariant ProblemListModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return QStringList{tr("Problem"), tr("Where"), tr("File")}.value(section);
}

} // namespace cuestack
