#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/formats/sheet/cell_text.h"
#include "models/formats/sheet/cue_columns.h"

namespace cuestack {

using ColumnList = std::vector<const CueColumn*>;

/// The system's, since a spreadsheet that expects a comma reads 1.5 as a date.
QString cellDecimalMark();
QString settingCell(const Catalog& catalog, const CueColumn& column, const Value& value, const QString& decimalMark);

/// The names, banks and settings among these columns, unrounded and with what folders pass down.
CellGrid copyCells(const Catalog& catalog, const std::vector<CueId>& cues, const ColumnList& columns,
                   bool withHeadings);

/// Where the cursor is.
struct PasteTarget {
    std::vector<CueId> selected;
    std::vector<CueId> rowsFromCursor;
    ColumnList columnsFromCursor;
    std::optional<BankId> bank; ///< The bank being browsed.
};

/// Under a row of headings that has Name, rows find their cues by name. Otherwise cells land from the cursor on, and
/// a single row fills every selected cue. Returns the cues written to. Throws `EditRefused`, naming the row.
/// `skippedHeadings` gets those that name nothing a paste can set, so that a misspelt one can be pointed out.
std::vector<CueId> pasteCells(Catalog& draft, const NameIndex& names, const CellGrid& grid, const PasteTarget& target,
                              QStringList* skippedHeadings = nullptr);

} // namespace cuestack
