#pragma once

#include "engine/catalog/checks/game_checks.h"

namespace cuestack {

/// Commands that a cue cannot send, wrong keys, values and labels, and cues that play each other in a ring.
std::vector<Finding> checkActions(const Catalog& catalog, const NameIndex& names);

} // namespace cuestack
