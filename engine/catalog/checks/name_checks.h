#pragma once

#include "engine/catalog/checks/game_checks.h"

namespace cuestack {

/// Aliases that find another record, and names that differ only in letter case or Unicode form.
std::vector<Finding> checkNames(const Catalog& catalog, const NameIndex& names);

} // namespace cuestack
