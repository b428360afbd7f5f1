#pragma once

#include "engine/catalog/catalog.h"
#include "models/merge/conflict.h"

namespace cuestack {

struct MergedCatalog {
    Catalog catalog;     ///< With mine's ids. It holds mine's value for each of the conflicts.
    Conflicts conflicts; ///< Those that `choices` does not settle.
};

/// Both sides' changes since `base`. The three may come from separate readings, since `matchRecords` pairs their
/// records. Throws `EditRefused` when a change belongs in a bank whose file has errors.
MergedCatalog mergeCatalogs(const Catalog& base, const Catalog& mine, const Catalog& theirs,
                            const Choices& choices = {}, Ask ask = Ask::WhereBothChanged);

} // namespace cuestack
