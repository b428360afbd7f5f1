#include "models/tables/package_model.h"

#include "models/base/qt_text.h"

namespace cuestack {
namespace {

QString contentOf(const Package& package) {
    QStringList parts;
    const auto add = [&](std::size_t count, const QString& one, const QString& many) {
        if (count > 0) parts += counted(static_cast<qint64>(count), one, many);
    };
    add(package.stacks.size(), QObject::tr("stack"), QObject::tr("stacks"));
    add(package.scores.size(), QObject::tr("score"), QObject::tr("scores"));
    add(package.triggers.size(), QObject::tr("trigger"), QObject::tr("triggers"));
    add(package.sheet ? package.sheet->table.rows.size() : 0, QObject::tr("row"), QObject::tr("rows"));
    if (parts.isEmpty() && package.cues.size() == 1 && !package.ownBank) return toQt(package.cues.front().record.name);
    add(package.cues.size(), QObject::tr("cue"), QObject::tr("cues"));
    return parts.join(", ") +
           (package.ownBank ? QObject::tr(", in the bank %1").arg(toQt(*package.ownBank)) : QString());
}

} // namespace

std::vector<const Package*> PackageModel::ticked() const {
    std::vector<const Package*> packages;
    for (std::size_t row = 0; row < rows_.size(); ++row)
        if (rows_[row].isTicked) packages.push_back(&packages_[row]);
    return packages;
}

void PackageModel::showResults(const std::vector<ImportTally>& tallies) {
    auto tally = tallies.begin();
    for (Row& row : rows_) row.result = row.isTicked && tally != tallies.end() ? (tally++)->text() : QString();
    if (!rows_.empty()) emit dataChanged(index(0, ResultColumn), index(rowCount() - 1, ResultColumn));
}

QVariant PackageModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role != Qt::DisplayRole) return {};
    return QStringList{tr("File"), tr("Kind"), tr("Brings"), tr("Result")}.value(section);
}

Qt::ItemFlags PackageModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) |
           (index.column() == FileColumn ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

QVariant PackageModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Row& row = rows_[index.row()];
    const Package& package = packages_[index.row()];
    if (role == Qt::CheckStateRole && index.column() == FileColumn) return row.isTicked ? Qt::Checked : Qt::Unchecked;
    if (role != Qt::DisplayRole) return {};
    switch (index.column()) {
    case FileColumn: return pathToQt(package.source.filename());
    case KindColumn: return package.kind;
    case ContentColumn: return contentOf(package);
    default: return row.isTicked ? row.result : tr("Left out");
    }
}

bool PackageModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || index.column() != FileColumn) return false;
    rows_[index.row()].isTicked = value.toInt() != Qt::Unchecked;
    emit dataChanged(index, index.siblingAtColumn(ResultColumn));
    emit ticksChanged();
    return true;
}

} // namespace cuestack
