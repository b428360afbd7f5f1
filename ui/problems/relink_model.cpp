#include "ui/problems/relink_model.h"

#include "models/base/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

namespace cuestack {
namespace {

QString evidenceText(Evidence evidence) {
    switch (evidence) {
    case Evidence::SameContent: return RelinkModel::tr("Same content");
    case Evidence::SameName: return RelinkModel::tr("Same name");
    case Evidence::SameNameOtherContent: return RelinkModel::tr("Same name, other content");
    case Evidence::OtherFormat: return RelinkModel::tr("Another format");
    case Evidence::SimilarName: return RelinkModel::tr("Similar name");
    default: return RelinkModel::tr("Your choice");
    }
}

QString cellOf(const RelinkModel::Row& row, int column) {
    const std::vector<Candidate>& candidates = row.sound.candidates;
    if (column == RelinkModel::MissingColumn) return toQt(row.sound.path);
    if (candidates.empty()) return column == RelinkModel::FoundColumn ? QString() : RelinkModel::tr("Not found");
    if (column == RelinkModel::FoundColumn) return toQt(candidates[row.choice].path);
    const QString reason = evidenceText(candidates[row.choice].evidence);
    return row.isTicked || candidates.size() == 1 ? reason
                                                  : RelinkModel::tr("%1, one of %2").arg(reason).arg(candidates.size());
}

} // namespace

void RelinkModel::setSounds(std::vector<LostSound> sounds) {
    beginResetModel();
    std::unordered_map<std::string, Row> decided;
    for (const Row& row : rows_)
        if (row.isDecided) decided[row.sound.path] = row;
    rows_.clear();
    for (LostSound& sound : sounds) {
        const bool isSure = sound.isSure;
        if (const auto kept = decided.find(sound.path); kept != decided.end())
            rows_.push_back(kept->second);
        else
            rows_.push_back({std::move(sound), 0, isSure});
    }
    std::ranges::stable_sort(rows_, {}, [](const Row& row) { return std::pair(row.isTicked, !row.isGuess()); });
    endResetModel();
}

void RelinkModel::announce(int first, int last) {
    emit dataChanged(index(first, 0), index(last, ColumnCount - 1));
}

void RelinkModel::choose(int row, const Candidate& candidate) {
    Row& chosen = rows_[row];
    std::vector<Candidate>& candidates = chosen.sound.candidates;
    chosen.choice = std::ranges::find(candidates, candidate.path, &Candidate::path) - candidates.begin();
    if (chosen.choice == candidates.size()) candidates.push_back(candidate);
    chosen.isTicked = chosen.isDecided = true;
    announce(row, row);
}

void RelinkModel::tickGuesses() {
    for (Row& row : rows_)
        if (row.isGuess()) row.isTicked = row.isDecided = true;
    announce(0, rowCount() - 1);
}

Relinks RelinkModel::relinks() const {
    Relinks relinks;
    for (const Row& row : rows_)
        if (row.isTicked) relinks[row.sound.path] = row.sound.candidates[row.choice].path;
    return relinks;
}

int RelinkModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int RelinkModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

Qt::ItemFlags RelinkModel::flags(const QModelIndex& index) const {
    const bool canTick = index.column() == MissingColumn && !rows_[index.row()].sound.candidates.empty();
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsUserCheckable, canTick);
}

QVariant RelinkModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Row& row = rows_[index.row()];
    if (role == Qt::DisplayRole) return cellOf(row, index.column());
    if (role == Qt::ToolTipRole) return plainToolTip(cellOf(row, index.column()));
    if (role == Qt::CheckStateRole && index.column() == MissingColumn)
        return row.isTicked ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::DecorationRole && index.column() == ReasonColumn) {
        if (row.sound.candidates.empty()) return themedIcon("error", &ThemeColors::error);
        return row.isTicked ? themedIcon("check", &ThemeColors::good) : themedIcon("warning", &ThemeColors::warning);
    }
    return {};
}

bool RelinkModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable)) return false;
    rows_[index.row()].isTicked = value.toInt() == Qt::Checked;
    rows_[index.row()].isDecided = true;
    announce(index.row(), index.row());
    return true;
}

QVariant RelinkModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return QStringList{tr("Missing"), tr("Relink to"), tr("Why")}.value(section);
}

} // namespace cuestack
