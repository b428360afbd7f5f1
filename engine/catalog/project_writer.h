#pragma once

#include "engine/catalog/catalog.h"

#include <map>
#include <set>

namespace cuestack {

// The same catalog always gives the same bytes: keys in a fixed order, defaults left out, unknown keys kept.

/// The project file or the stack file, as the catalog's shape says. A bank with no `file` is written inline.
std::string writeProjectFile(const Catalog& catalog);
std::string writeBankFile(const Catalog& catalog, BankId bank);
/// The files of several banks, in one pass over the cues.
std::map<BankId, std::string> writeBankFiles(const Catalog& catalog, const std::set<BankId>& banks);
/// The stacks as a stack file, which spells out `limit` and each track's `async`.
std::string writeStackFile(const Catalog& catalog);
/// The stacks as they stand in the file that holds them, project or stack file.
std::string writeStackText(const Catalog& catalog);

// One record as a project holds it, without its name.
Json jsonOf(const Cue& cue);
Json jsonOf(const Stack& stack);
Json jsonOf(const Score& score);
Json jsonOf(const Trigger& trigger);

} // namespace cuestack
