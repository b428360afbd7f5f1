#pragma once

#include "engine/catalog/checks/nesting.h"

#include <QString>

namespace cuestack {

/// Why an edit may not give the cue of this name that fault.
QString refusalOf(const NestingFault& fault, const std::string& cueName);

/// Throws EditRefused if the draft makes a cue a part or a layer of itself, or takes it past a limit of parts or
/// layers. Those go by name, so a rename, an alias or a bank's state can do that too. `names` follows `before`, and is
/// left so.
void refuseNewNestingFaults(const Catalog& before, const Catalog& draft, NameIndex& names);

} // namespace cuestack
