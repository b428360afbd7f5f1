#pragma once

#include "models/merge/conflict.h"
#include "models/merge/merge_place.h"

#include <functional>

namespace cuestack {

/// The members of a list, each by a number that it has on every side.
using Order = std::vector<std::size_t>;

/// Lists all that `mine` or `theirs` holds. What both hold stands as the side that reordered it has it, and the rest
/// stays behind what it follows on its own side. `textOf` words a member for a conflict, and breaks ties.
Order mergeOrder(const Order& base, const Order& mine, const Order& theirs,
                 const std::function<std::string(std::size_t)>& textOf, const MergePlace& list,
                 ConflictResolver& resolver);

} // namespace cuestack
