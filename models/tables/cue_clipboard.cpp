#include "models/tables/cue_clipboard.h"

#include "models/base/qt_text.h"
#include "models/edits/cue_edits.h"
#include "models/edits/field_edits.h"
#include "models/edits/folder_edits.h"
#include "models/edits/name_edits.h"
#include "models/edits/subjects.h"
#include "models/formats/sheet/sheet_headings.h"

#include <QHash>
#include <QLocale>

#include <unordered_set>

namespace cuestack {
namespace {

ColumnList copyable(ColumnList columns) {
    std::erase_if(columns, [](const CueColumn* column) { return !isCopyable(*column); });
    return columns;
}

bool isKind(const CueColumn* column, CueColumn::Kind kind) {
    return column && column->kind == kind;
}

class Paster {
public:
    Paster(Catalog& draft, const NameIndex& names, const PasteTarget& target)
        : draft_(draft), names_(names), target_(target), selected_(target.selected.begin(), target.selected.end()) {}

    std::vector<CueId> paste(CellGrid grid, const SheetHeadings& headings) {
        while (grid.size() > 1 && isBlank(grid.back())) grid.pop_back();
        const bool hasHeadings = headings.row >= 0;
        columns_ = hasHeadings ? headings.columns : copyable(target_.columnsFromCursor);
        units_ = headings.units;
        entries_.resize(columns_.size());
        folderPlace_ = std::ranges::find(columns_, &cueColumns()[cueColumnIndex("folder")]) - columns_.begin();
        findsByName_ = hasHeadings && placeOf(CueColumn::Kind::Name) >= 0;
        if (findsByName_ && std::ranges::none_of(columns_, [](const CueColumn* c) { return c && c->field; }))
            throw EditRefused(QObject::tr("Nothing was pasted. No heading names a setting, such as Gain or Pitch."));
        const bool fills = !findsByName_ && grid.size() - headings.row == 2 && target_.selected.size() > 1;

        std::size_t nextRow = 0;
        for (qsizetype row = headings.row + 1; row < grid.size(); ++row) {
            const QStringList& cells = grid.at(row);
            try {
                if (isBlank(cells))
                    ++nextRow;
                else if (hasHeadings && cells == grid.at(headings.row))
                    continue;
                else if (fills)
                    for (const CueId cue : target_.selected) write(cue, cells);
                else
                    write(findsByName_ ? cueNamedIn(cells) : cueBelowCursor(nextRow++), cells);
            } catch (const EditRefused& refusal) {
                throw EditRefused(QObject::tr("Nothing was pasted. Row %1: %2").arg(row + 1).arg(refusal.what()));
            }
        }
        renameCues(draft_, names_, renames_);
        return written_;
    }

private:
    qsizetype placeOf(CueColumn::Kind kind) const {
        const auto column = std::ranges::find_if(columns_, [&](const CueColumn* c) { return isKind(c, kind); });
        return column == columns_.end() ? -1 : column - columns_.begin();
    }

    CueId cueBelowCursor(std::size_t row) const {
        if (row >= target_.rowsFromCursor.size()) throw EditRefused(QObject::tr("The table has no row left for it."));
        return target_.rowsFromCursor[row];
    }

    BankId bankNamed(const QString& name) {
        if (const auto known = banks_.constFind(name); known != banks_.cend()) return *known;
        const std::optional<BankId> bank = draft_.find<Bank>(name.toStdString());
        if (!bank) throw EditRefused(QObject::tr("There is no bank \"%1\".").arg(name));
        return banks_[name] = *bank;
    }

    CueId cueNamedIn(const QStringList& row) {
        const QString name = unguardedCell(row.value(placeOf(CueColumn::Kind::Name)).trimmed());
        const QString bankName = unguardedCell(row.value(placeOf(CueColumn::Kind::Bank)).trimmed());
        if (name.isEmpty()) throw EditRefused(QObject::tr("It has no name."));
        std::vector<CueId> cues = names_.named(name.toStdString());
        const auto narrow = [&](const auto& keeps) { std::erase_if(cues, [&](CueId id) { return !keeps(id); }); };
        const std::optional<BankId> bank = bankName.isEmpty() ? std::nullopt : std::optional(bankNamed(bankName));
        if (bank) narrow([&](CueId id) { return draft_.cues[id].bank == bank; });
        if (cues.empty()) {
            // The sheet may be older than a rename.
            if (const auto cue = names_.find(name.toStdString(), bank ? std::span(&*bank, 1) : std::span(allBanks_)))
                return *cue;
            throw EditRefused(bank ? QObject::tr("No cue is named \"%1\" in the bank \"%2\".").arg(name, bankName)
                                   : QObject::tr("No cue is named \"%1\".").arg(name));
        }
        if (cues.size() > 1)
            narrow([&](CueId id) {
                return target_.bank ? draft_.cues[id].bank == *target_.bank : selected_.contains(id);
            });
        if (cues.size() != 1)
            throw EditRefused(QObject::tr("Several banks have a cue named \"%1\". Add a Bank column.").arg(name));
        return cues.front();
    }

    /// A column repeats few values many times, so each is read once.
    const Entry& entryOf(qsizetype place, const QString& cell) {
        QHash<QString, Entry>& known = entries_[place];
        if (const auto entry = known.constFind(cell); entry != known.cend()) return *entry;
        const Field<Cue>& field = *columns_[place]->field;
        const QString text = withUnit(unguardedCell(cell.trimmed()), units_.value(place));
        if (field.target == &kindOf<Falloff> && text == unnamedFalloffText && !draft_.find<Falloff>(unnamedFalloffText))
            return *known.insert(cell, {unnamedFalloff});
        if (place == folderPlace_ && text != field.unsetLabel) folders_.ensure(text.toStdString());
        Entry entry = resolved(draft_, field, parseEntry(field, text));
        entry.isTotal = true;
        return *known.insert(cell, entry);
    }

    void write(CueId id, const QStringList& row) {
        const auto width = static_cast<qsizetype>(columns_.size());
        if (row.size() > width && !isBlank(row.mid(width)))
            throw EditRefused(QObject::tr("It has more cells than there are columns."));
        if (const auto [first, isFirst] = rowOfCue_.try_emplace(id, &row); !isFirst) {
            if (*first->second == row) return;
            throw EditRefused(QObject::tr("A row above gives %1 other values.").arg(toQt(draft_.cues[id].name)));
        }
        draft_.cues.update(id, [&](Cue& cue) {
            // The other cells count against the folder that the cue is in afterwards.
            if (folderPlace_ < std::min(row.size(), width))
                writeSetting(cue, *columns_[folderPlace_]->field, entryOf(folderPlace_, row[folderPlace_]));
            for (qsizetype place = 0; place < std::min(row.size(), width); ++place)
                if (const CueColumn* column = columns_[place]; column && column->field)
                    writeSetting(cue, *column->field, entryOf(place, row[place]));
                else if (column && !findsByName_)
                    writeNameOrBank(id, cue, column->kind, unguardedCell(row[place].trimmed()));
        });
        written_.push_back(id);
    }

    /// A row that is pasted back must not unset the defaults that its file sets, nor override what it inherits.
    void writeSetting(Cue& cue, const Field<Cue>& field, const Entry& entry) const {
        if (field.target && entry.value == unnamedFalloff) return; // A cell cannot hold the points themselves.
        const Cue* inherited = inheritance_.passedDownBy(cue.folder);
        const bool reverts = entry.resets && inherited && setsField(*inherited, field);
        if (entry.isOffset || reverts || entry.value != settingOf(field, cue, inherited))
            setCueField(cue, field, entry, inherited);
    }

    void writeNameOrBank(CueId id, Cue& cue, CueColumn::Kind kind, const QString& cell) {
        if (kind == CueColumn::Kind::Name) {
            renames_[id] = checkedName(cell);
        } else if (!cell.isEmpty() && cue.bank != bankNamed(cell)) {
            cue.bank = bankNamed(cell);
            renames_.try_emplace(id, cue.name); // Has its name checked against its new bank's.
        }
    }

    Catalog& draft_;
    const NameIndex& names_;
    const PasteTarget& target_;
    std::unordered_set<CueId> selected_;
    const std::vector<BankId> allBanks_ = banksOpenFirst(draft_);
    const Inheritance inheritance_{draft_};
    FolderMaker folders_{draft_};
    QHash<QString, BankId> banks_;
    ColumnList columns_;
    qsizetype folderPlace_ = 0; ///< Past the columns when none is the folder.
    QStringList units_;
    std::vector<QHash<QString, Entry>> entries_;
    std::unordered_map<CueId, const QStringList*> rowOfCue_;
    bool findsByName_ = false;
    Renames renames_;
    std::vector<CueId> written_;
};

} // namespace

QString cellDecimalMark() {
    return QLocale().decimalPoint() == "," ? "," : ".";
}

QString settingCell(const Catalog& catalog, const CueColumn& column, const Value& value, const QString& decimalMark) {
    const Field<Cue>& field = *column.field;
    // An empty cell could pass for a row with nothing in it. But in free text any word is a value,
    // and so it is where a cue is named.
    if (field.unsetLabel && field.type != FieldType::Text && std::holds_alternative<std::monostate>(value) &&
        (!field.target || (picksRecord(field) && findSubject(catalog, *field.target, field.unsetLabel) == Subject())))
        return field.unsetLabel;
    QString text = exactText(field, value);
    return column.isNumber() ? text.replace('.', decimalMark) : guardedCell(text);
}

CellGrid copyCells(const Catalog& catalog, const std::vector<CueId>& cues, const ColumnList& columns,
                   bool withHeadings) {
    const ColumnList copied = copyable(columns);
    CellGrid grid;
    if (copied.empty()) return grid;
    if (withHeadings) {
        QStringList& headings = grid.emplace_back();
        for (const CueColumn* column : copied) headings += column->label;
    }
    const QString decimalMark = cellDecimalMark();
    const Inheritance inheritance(catalog);
    for (const CueId id : cues) {
        const Cue& cue = catalog.cues[id];
        const Cue* inherited = inheritance.passedDownBy(cue.folder);
        QStringList& row = grid.emplace_back();
        row.reserve(std::ssize(copied));
        for (const CueColumn* column : copied)
            if (column->field)
                row += settingCell(catalog, *column, settingOf(*column->field, cue, inherited), decimalMark);
            else
                row +=
                    guardedCell(toQt(isKind(column, CueColumn::Kind::Name) ? cue.name : catalog.banks[cue.bank].name));
    }
    return grid;
}

std::vector<CueId> pasteCells(Catalog& draft, const NameIndex& names, const CellGrid& grid, const PasteTarget& target,
                              QStringList* skippedHeadings) {
    const SheetHeadings headings = findHeadings(grid);
    if (skippedHeadings) *skippedHeadings = headings.skipped;
    return Paster(draft, names, target).paste(grid, headings);
}

} // namespace cuestack
