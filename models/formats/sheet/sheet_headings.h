#pragma once

#include "models/formats/sheet/cell_text.h"
#include "models/formats/sheet/cue_columns.h"

namespace cuestack {

/// A name, a bank or a setting, as against what the table only works out.
bool isCopyable(const CueColumn& column);
bool isBlank(const QStringList& row);

struct SheetHeadings {
    qsizetype row = -1;                    ///< -1 when the cells have none.
    std::vector<const CueColumn*> columns; ///< Null for one that is not ours, such as notes.
    QStringList units;                     ///< For each column, what its bare numbers count, as in "Fade in (s)".
    QStringList skipped;                   ///< The headings of the null columns.
};

/// In lower case, without spaces or signs: the form in which headings are compared.
QString lettersOf(QString text);
/// Takes these cells for headings.
SheetHeadings readHeadings(const QStringList& cells, qsizetype row);

/// Finds the headings of pasted cells, under any title or empty rows. Throws `EditRefused` when two name one column,
/// or when they are not separated by tabs.
SheetHeadings findHeadings(const CellGrid& grid);

} // namespace cuestack
