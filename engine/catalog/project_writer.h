#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

// The same catalog always gives the same bytes: keys in a fixed order, defaults left out, unknown keys kept.

/// The project file or the stack file, as the catalog's shape says. A bank with no `file` is written inline.
std::string writeProjectFile(const Catalog& catalog);
std::string writeBankFile(const Catalog& catalog, BankId bank);
/// The stacks as a stack file, which spells out `limit` and each track's `async`.
std::string writeStackFile(const Catalog& catalog);
/// The stacks as they stand in the file that holds them, project or stack file.
std::string writeStackText(const Catalog& catalog);

} // namespace cuestack
