#include "models/tables/browser_models.h"

#include "engine/base/unicode.h"
#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/document/rename.h"
#include "models/edits/field_edits.h"
#include "models/edits/subjects.h"

namespace cuestack {

BrowserModel::BrowserModel(Workspace& workspace, const KindInfo& kind) : workspace_(workspace), kind_(kind) {
    connect(&workspace.document, &Document::reset, this, &BrowserModel::refresh);
    connect(&workspace.document, &Document::changed, this, &BrowserModel::refresh);
    rows_ = BrowserModel::makeRows();
}

std::vector<BrowserModel::Row> BrowserModel::makeRows() {
    std::vector<Row> rows;
    for (const Subject& record : recordsOf(workspace_.catalog(), kind_))
        rows.push_back({record, nameOf(workspace_.catalog(), record)});
    return rows;
}

int BrowserModel::rowOf(const Subject& subject) const {
    const auto row = std::ranges::find(rows_, subject, &Row::subject);
    return row == rows_.end() ? -1 : static_cast<int>(row - rows_.begin());
}

void BrowserModel::setFilter(const QString& filter) {
    filter_ = filter.trimmed();
    refresh();
}

void BrowserModel::refresh() {
    std::vector<Row> rows = makeRows();
    const std::string wanted = matchKey(filter_.toStdString());
    std::erase_if(rows, [&](const Row& row) {
        return row.subject != Subject() && matchKey(row.name.toStdString()).find(wanted) == std::string::npos;
    });
    if (rows == rows_) return;
    const bool isSameList = std::ranges::equal(rows, rows_, {}, &Row::subject, &Row::subject);
    if (!isSameList) beginResetModel();
    rows_ = std::move(rows);
    if (isSameList)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    else
        endResetModel();
}

int BrowserModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int BrowserModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : 2;
}

QVariant BrowserModel::data(const QModelIndex& index, int role) const {
    const Row& row = rowAt(index.row());
    const bool isName = index.column() == 0;
    if (role == Qt::DisplayRole || role == Qt::EditRole)
        return isName ? row.name : index.column() == 1 ? row.figure : row.memory;
    if (role == Qt::AccessibleDescriptionRole) return row.note;
    if (role == Qt::CheckStateRole && isName && row.isOpen) return *row.isOpen ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::TextAlignmentRole && !isName) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    return {};
}

Qt::ItemFlags BrowserModel::flags(const QModelIndex& index) const {
    if (!index.isValid()) return {};
    const Row& row = rowAt(index.row());
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    flags.setFlag(Qt::ItemIsDragEnabled, row.subject != Subject());
    flags.setFlag(Qt::ItemIsEditable, index.column() == 0 && row.subject != Subject());
    return flags.setFlag(Qt::ItemIsUserCheckable, index.column() == 0 && row.isOpen.has_value());
}

bool BrowserModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const Subject subject = rowAt(index.row()).subject;
    if (role == Qt::EditRole) return rename(workspace_.document, subject, value.toString());
    const BankId* bank = std::get_if<BankId>(&subject);
    return role == Qt::CheckStateRole && bank &&
           editField(workspace_.document, {*bank}, fieldOf<Bank>("open"), {value.toInt() == Qt::Checked});
}

BankListModel::BankListModel(Workspace& workspace) : BrowserModel(workspace, kindOf<Bank>) {
    connect(&workspace.problems, &ProblemMonitor::changed, this, &BankListModel::refresh);
    refresh();
}

std::vector<BrowserModel::Row> BankListModel::makeRows() {
    const Catalog& catalog = workspace().catalog();
    catalog.cues.forEachChange(std::exchange(counted_, catalog.cues), [&](CueId, const Cue* old, const Cue* now) {
        if (old && now && old->bank == now->bank) return;
        if (old) --counts_[old->bank];
        if (now) ++counts_[now->bank];
    });
    std::vector<Row> rows = BrowserModel::makeRows();
    for (Row& row : rows) {
        const BankId id = std::get<BankId>(row.subject);
        const Bank& bank = catalog.banks[id];
        row.isOpen = bank.open;
        row.needsAttention = bank.unreadable;
        if (bank.unreadable) {
            row.figure = tr("unreadable");
            row.note = tr("%1 has errors; see Problems.").arg(toQt(*bank.file));
            continue;
        }
        const MemoryCost cost = workspace().problems.costOf(id);
        const QString note = bank.open ? tr("Starts open. Banks are searched from the top.")
                                       : tr("Starts closed: its cues are found once the game opens it.");
        row.figure = QString::number(counts_[id]);
        row.note = (note + '\n' + describeCost(cost)).trimmed();
        if (cost.bytes > 0) row.memory = bytesText(cost.bytes);
    }
    rows.insert(rows.begin(), {{}, tr("All cues"), QString::number(catalog.cues.size())});
    return rows;
}

StackListModel::StackListModel(Workspace& workspace) : BrowserModel(workspace, kindOf<Stack>) {
    connect(&workspace.audition, &Audition::ticked, this, &StackListModel::refresh);
    refresh();
}

std::vector<BrowserModel::Row> StackListModel::makeRows() {
    std::vector<Row> rows = BrowserModel::makeRows();
    for (Row& row : rows) {
        const StackId id = std::get<StackId>(row.subject);
        const Stack& stack = workspace().catalog().stacks[id];
        const EngineStatus::StackLoad load = workspace().audition.loadOf(id);
        const int held = load.sounding + (stack.whenFull == WhenFull::Wait && stack.limit ? 0 : load.waiting);
        row.needsAttention = stack.limit && held >= *stack.limit;
        row.figure = QString::number(held);
        if (stack.limit) row.figure += QString(" / %1").arg(*stack.limit) + (row.needsAttention ? tr(" full") : "");
        row.note = tr("%1 sounding and %2 waiting.").arg(load.sounding).arg(load.waiting);
    }
    return rows;
}

} // namespace cuestack
