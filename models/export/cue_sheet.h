#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/field.h"
#include "models/export/kept_file.h"

#include <QString>

namespace cuestack {

/// Every cue and every part as a row of a CSV file, in UTF-8 with a byte order mark, which spreadsheets need to know it
/// by. With `decimalCommas`, semicolons separate the cells, as a spreadsheet in such a language expects.
QByteArray writeCueSheet(const Catalog& catalog, bool decimalCommas);

/// Call it before a sheet is replaced by `bytes`. If the sheet is not as it was exported, a copy of it is kept. A
/// hidden file beside it holds the digest that tells. Throws `FileError`.
std::optional<KeptFile> keepEditedSheet(const std::filesystem::path& target, const QByteArray& bytes);

/// For what is set to none, which overrides an inherited value where an empty cell does not.
inline const QString noneCell = QStringLiteral("(none)");

// A cell before it is guarded, with a decimal point. It is empty for what is not set.
QString sheetText(const Cue& cue, const Field<Cue>& field);
/// For one of `sheetListKeys`.
QString sheetListText(const Cue& cue, std::string_view key);

} // namespace cuestack
