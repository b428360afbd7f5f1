#include "models/tables/cue_clipboard.h"

#include "models/edits/cue_edits.h"
#include "models/edits/field_edits.h"
#include "models/qt_text.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

bool isKind(const CueColumn* column, CueColumn::Kind kind) {
    return column && column->kind == kind;
}

ColumnList copyable(ColumnList columns) {
    std::erase_if(columns, [](const CueColumn* column) {
        return !column->field && !isKind(column, CueColumn::Kind::Name) && !isKind(column, CueColumn::Kind::Bank);
    });
    return columns;
}

bool isBlank(const QStringList& row) {
    return std::ranges::all_of(row, [](const QString& cell) { return cell.trimmed().isEmpty(); });
}

/// By its label or its key, in any case, with or without a unit in brackets.
const CueColumn* columnHeaded(QString heading) {
    static const QRegularExpression unit(R"(\s*[(\[].*[)\]]$)");
    heading = heading.simplified().remove(unit);
    for (const CueColumn& column : cueColumns())
        for (const char* name : {column.key, column.label})
            if (!heading.isEmpty() && heading.compare(name, Qt::CaseInsensitive) == 0) return &column;
    return nullptr;
}

struct Headings {
    qsizetype row = -1;
    ColumnList columns; ///< Null for a column that is not ours, such as notes.
};

/// A title or empty rows may stand above them.
Headings findHeadings(const CellGrid& grid) {
    constexpr qsizetype rowsSearched = 10;
    for (qsizetype row = 0; row < std::min(grid.size(), rowsSearched); ++row) {
        ColumnList columns;
        for (const QString& cell : grid[row]) columns.push_back(columnHeaded(cell));
        const auto known = std::ranges::count_if(columns, [](const CueColumn* column) { return column != nullptr; });
        if (known >= 2 || (known == 1 && grid[row].size() == 1 && row == 0 && grid.size() > 1)) return {row, columns};
    }
    return {};
}

class Paster {
public:
    Paster(Catalog& draft, const NameIndex& names, const PasteTarget& target)
        : draft_(draft), names_(names), target_(target), selected_(target.selected.begin(), target.selected.end()) {}

    std::vector<CueId> paste(const CellGrid& grid) {
        const Headings headings = findHeadings(grid);
        columns_ = headings.row >= 0 ? headings.columns : copyable(target_.columnsFromCursor);
        findsByName_ = headings.row >= 0 && placeOf(CueColumn::Kind::Name) >= 0;
        const bool fills = !findsByName_ && grid.size() - headings.row == 2 && target_.selected.size() > 1;

        std::size_t nextRow = 0;
        for (qsizetype row = headings.row + 1; row < grid.size(); ++row) {
            try {
                if (fills)
                    for (const CueId cue : target_.selected) write(cue, grid[row]);
                else if (isBlank(grid[row]))
                    ++nextRow;
                else
                    write(findsByName_ ? cueNamedIn(grid[row]) : cueBelowCursor(nextRow++), grid[row]);
            } catch (const EditRefused& refusal) {
                throw EditRefused(Document::tr("Nothing was pasted. Row %1: %2").arg(row + 1).arg(refusal.what()));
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
        if (row >= target_.rowsFromCursor.size()) throw EditRefused(Document::tr("The table has no row left for it."));
        return target_.rowsFromCursor[row];
    }

    CueId cueNamedIn(const QStringList& row) const {
        const QString name = unguardedCell(row.value(placeOf(CueColumn::Kind::Name)).trimmed());
        const QString bankName = unguardedCell(row.value(placeOf(CueColumn::Kind::Bank)).trimmed());
        std::vector<CueId> cues = names_.named(name.toStdString());
        const auto narrow = [&](const auto& keeps) { std::erase_if(cues, [&](CueId id) { return !keeps(id); }); };
        if (!bankName.isEmpty())
            narrow([bank = draft_.findBank(bankName.toStdString()), this](CueId id) {
                return draft_.cues[id].bank == bank;
            });
        if (cues.empty())
            throw EditRefused(bankName.isEmpty()
                                  ? Document::tr("No cue is named \"%1\".").arg(name)
                                  : Document::tr("No cue is named \"%1\" in a bank \"%2\".").arg(name, bankName));
        if (cues.size() > 1)
            narrow([&](CueId id) {
                return target_.bank ? draft_.cues[id].bank == *target_.bank : selected_.contains(id);
            });
        if (cues.size() != 1)
            throw EditRefused(Document::tr("Several banks have a cue named \"%1\". Add a Bank column.").arg(name));
        return cues.front();
    }

    void write(CueId id, const QStringList& row) {
        const auto width = static_cast<qsizetype>(columns_.size());
        if (!isBlank(row.mid(width))) throw EditRefused(Document::tr("It has more cells than there are columns."));
        draft_.cues.update(id, [&](Cue& cue) {
            for (qsizetype place = 0; place < std::min(row.size(), width); ++place) {
                const CueColumn* column = columns_[place];
                const QString cell = unguardedCell(row[place].trimmed());
                if (column && column->field)
                    setField(cue, *column->field, resolved(draft_, *column->field, parseEntry(*column->field, cell)));
                else if (isKind(column, CueColumn::Kind::Name) && !findsByName_)
                    renames_[id] = checkedName(cell);
            }
        });
        written_.push_back(id);
    }

    Catalog& draft_;
    const NameIndex& names_;
    const PasteTarget& target_;
    std::set<CueId> selected_;
    ColumnList columns_;
    bool findsByName_ = false;
    Renames renames_;
    std::vector<CueId> written_;
};

} // namespace

CellGrid copyCells(const Catalog& catalog, const std::vector<CueId>& cues, const ColumnList& columns,
                   bool withHeadings) {
    const ColumnList copied = copyable(columns);
    CellGrid grid;
    if (copied.empty()) return grid;
    if (withHeadings) {
        QStringList& headings = grid.emplace_back();
        for (const CueColumn* column : copied) headings += column->label;
    }
    for (const CueId id : cues) {
        const Cue& cue = catalog.cues[id];
        QStringList& row = grid.emplace_back();
        for (const CueColumn* column : copied) {
            const QString text =
                column->field ? exactText(*column->field, column->field->get(cue))
                              : toQt(isKind(column, CueColumn::Kind::Name) ? cue.name : catalog.banks[cue.bank].name);
            row += column->isNumber() ? text : guardedCell(text);
        }
    }
    return grid;
}

std::vector<CueId> pasteCells(Catalog& draft, const NameIndex& names, const CellGrid& grid, const PasteTarget& target) {
    return Paster(draft, names, target).paste(grid);
}

} // namespace cuestack
