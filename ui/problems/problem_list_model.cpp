#include "ui/problems/problem_list_model.h"

#include "models/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

namespace cuestack {

void ProblemListModel::setProblems(std::shared_ptr<const Problems> problems) {
    beginResetModel();
    problems_ = std::move(problems);
    endResetModel();
}

const AudioFinding* ProblemListModel::findingAt(int row) const {
    const auto index = findings_ ? row - (rowCount() - std::ssize(*findings_)) : -1;
    return index < 0 ? nullptr : &(*findings_)[index];
}

int ProblemListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(problems_->size());
}

int ProblemListModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ProblemListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Problem& problem = (*problems_)[index.row()];
    const bool isMessage = index.column() == MessageColumn;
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
