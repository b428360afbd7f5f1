#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/field.h"

#include <QString>

namespace cuestack {

/// Every cue as a row of a CSV file, in UTF-8 with a byte order mark, which spreadsheets need to know it by.
/// With `decimalCommas`, semicolons separate the cells, as a spreadsheet in such a language expects.
QByteArray writeCueSheet(const Catalog& catalog, bool decimalCommas);

// A cell before it is guarded, with a decimal point.
QString sheetText(const Cue& cue, const Field<Cue>& field);
/// For one of `sheetListKeys`.
QString sheetListText(const Cue& cue, std::string_view key);

} // namespace cuestack
