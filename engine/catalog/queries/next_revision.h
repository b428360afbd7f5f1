#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

/// `read`, as if `current` had been edited into it. Each reading numbers its records afresh, while plays, buses and
/// stacks under way go by those numbers. A record keeps its id if it keeps its name or has it as an alias, and a
/// cue also if it moves to another bank. No id is used again for another record.
Catalog nextRevision(const Catalog& current, const Catalog& read);

} // namespace cuestack
