#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

/// Makes in `draft` the changes that lead from `base` to `edited`. Records are matched by name and followed through
/// renames, so the three may come from separate readings. Where `draft` has changed the same setting, `edited` wins.
/// Throws `EditRefused` when a change belongs in a bank that `draft` could not read.
void carryEdits(Catalog base, Catalog edited, Catalog& draft);

/// The same for one stack. Where both have changed a setting, `mine` wins.
Stack mergeStack(const Stack& base, const Stack& mine, const Stack& theirs);

} // namespace cuestack
