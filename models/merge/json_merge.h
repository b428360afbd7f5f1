#pragma once

#include "models/merge/conflict.h"
#include "models/merge/merge_place.h"

namespace cuestack {

/// Both sides' changes since `base`, member by member and element by element. Null or nothing stands for a value that
/// is absent. Comments merge apart from their values, and never conflict.
std::optional<Json> mergeJson(const Json* base, const Json* mine, const Json* theirs, const MergePlace& place,
                              ConflictResolver& resolver);

} // namespace cuestack
