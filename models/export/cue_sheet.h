#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/field.h"
#include "models/export/kept_file.h"

#include <QString>

namespace cuestack {

/// Every cue as a row of a CSV file, in UTF-8 with a byte order mark, which spreadsheets need to know it by.
/// With `decimalCommas`, semicolons separate the cells, as a spreadsheet in such a language expects.
QByteArray writeCueSheet(const Catalog& catalog, bool decimalCommas);

/// Call it before a sheet is replaced by `bytes`. If the sheet is not as it was exported, a copy of it is kept. A
/// hidden file beside it holds the digest that tells. Throws `FileError`.
std::optional<KeptFile> keepEditedSheet(const std::filesystem::path& target, const QByteArray& bytes);

// A cell before it is guarded, with a decimal point.
QString sheetText(const Cue& cue, const Field<Cue>& field);
/// For one of `sheetListKeys`.
QString sheetListText(const Cue& cue, std::string_view key);

} // namespace cuestack
