#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

/// Repeats in all three catalogs each rename, and each move of a cue to another bank, that one side made since `base`,
/// so that a record can be found in each by the same name. References follow, and where both sides renamed it, `mine`
/// wins. A rename is left out where another record has taken the name.
void shareNames(Catalog& base, Catalog& mine, Catalog& theirs);

} // namespace cuestack
