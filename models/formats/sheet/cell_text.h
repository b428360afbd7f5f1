#pragma once

#include <QStringList>

namespace cuestack {

using CellGrid = QList<QStringList>;

/// Tab-separated text, quoted as spreadsheets put it on the clipboard.
QString gridToText(const CellGrid& grid);
CellGrid gridFromText(const QString& text);

/// An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date.
QString guardedCell(const QString& text);
QString unguardedCell(const QString& cell);

/// A bare number with its column's unit after it. Any other text comes back as it is.
QString withUnit(const QString& text, const QString& unit);

} // namespace cuestack
