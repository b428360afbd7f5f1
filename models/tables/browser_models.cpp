#include "models/tables/browser_models.h"

#include "engine/base/unicode.h"
#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/document/rename.h"
#include "models/edits/field_edits.h"

namespace cuestack {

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

BankListModel::BankListModel(Workspace& workspace, QObject* parent) : BrowserModel(workspace, parent) {
    const auto start = [this] {
        counts_.clear();
        count(Catalog());
    };
    connect(&workspace.document, &Document::reset, this, start);
    connect(&workspace.document, &Document::changed, this, &BankListModel::count);
    connect(&workspace.problems, &ProblemMonitor::changed, this, &BankListModel::refresh);
    start();
}

void BankListModel::count(const Catalog& before) {
    workspace().catalog().cues.forEachChange(before.cues, [&](CueId, const Cue* old, const Cue* now) {
        if (old && now && old->bank == now->bank) return;
        if (old) --counts_[old->bank];
        if (now) ++counts_[now->bank];
    });
    refresh();
}

std::vector<BrowserModel::Row> BankListModel::makeRows() const {
    const Catalog& catalog = workspace().catalog();
    std::vector<Row> rows{{{}, tr("All cues"), QString::number(catalog.cues.size())}};
    for (const BankId id : catalog.banksInOrder()) {
        const Bank& bank = catalog.banks[id];
        const auto count = counts_.find(id);
        const MemoryCost cost = workspace().problems.costOf(id);
        const QString note = bank.open ? tr("Starts open. Banks are searched from the top.")
                                       : tr("Starts closed: its cues are found once the game opens it.");
        if (bank.unreadable)
            rows.push_back({id, toQt(bank.name), tr("unreadable"),
                            tr("%1 has errors; see Problems.").arg(toQt(*bank.file)), bank.open, true});
        else
            rows.push_back({id, toQt(bank.name), QString::number(count == counts_.end() ? 0 : count->second),
                            (note + '\n' + describeCost(cost)).trimmed(), bank.open, false,
                            cost.bytes == 0 ? QString() : bytesText(cost.bytes)});
    }
    return rows;
}

StackListModel::StackListModel(Workspace& workspace, QObject* parent) : BrowserModel(workspace, parent) {
    connect(&workspace.document, &Document::reset, this, &StackListModel::refresh);
    connect(&workspace.document, &Document::changed, this, &StackListModel::refresh);
    connect(&workspace.audition, &Audition::ticked, this, &StackListModel::refresh);
    refresh();
}

std::vector<BrowserModel::Row> StackListModel::makeRows() const {
    const Catalog& catalog = workspace().catalog();
    std::vector<Row> rows;
    for (const StackId id : catalog.stacksInOrder()) {
        const Stack& stack = catalog.stacks[id];
        const EngineStatus::StackLoad load = workspace().audition.loadOf(id);
        const int held = load.sounding + (stack.whenFull == WhenFull::Wait && stack.limit ? 0 : load.waiting);
        const bool isFull = stack.limit && held >= *stack.limit;
        QString figure = QString::number(held);
        if (stack.limit) figure += QString(" / %1").arg(*stack.limit) + (isFull ? tr(" full") : QString());
        rows.push_back({id,
                        toQt(stack.name),
                        figure,
                        tr("%1 sounding and %2 waiting.").arg(load.sounding).arg(load.waiting),
                        {},
                        isFull});
    }
    return rows;
}

} // namespace cuestack
