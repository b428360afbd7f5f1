#pragma once

#include "models/formats/sheet/cell_text.h"
#include "models/workspace/shown_parts.h"

namespace cuestack {

/// Gives a row's cells under Note and Plays.
using PartRemarks = std::function<std::array<QString, 2>(const ShownParts::Row&)>;

/// The selected parts, or all that are listed if none is selected, under headings.
CellGrid copyParts(const ShownParts& shown, const PartRemarks& remarksOf);

/// One undo step. Under the heading Part, rows find their parts by title. Otherwise they land from the first selected
/// part on, and a single row fills all that are selected. With no headings, the first cell is the gain.
void pasteParts(ShownParts& shown, const CellGrid& grid);

} // namespace cuestack
