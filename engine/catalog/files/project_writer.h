#pragma once

#include "engine/catalog/files/record_writer.h"

#include <map>
#include <set>

namespace cuestack {

// The same catalog always gives the same bytes: keys in a fixed order, what is not set left out, unknown keys kept.

/// The project file or the stack file, as the catalog's shape says. A bank with no `file` is written inline.
std::string writeProjectFile(const Catalog& catalog, WithComments comments = WithComments::Yes);
/// The files of several banks, in one pass over the cues.
std::map<BankId, std::string> writeBankFiles(const Catalog& catalog, const std::set<BankId>& banks);
/// The stacks as a stack file, which spells out `limit` and each track's `async`.
std::string writeStackFile(const Catalog& catalog, WithComments comments = WithComments::Yes);
/// The stacks as they stand in the file that holds them, project or stack file.
std::string writeStackText(const Catalog& catalog);
/// The comments of that text that stand in no stack.
Comments commentsAroundStacks(const Catalog& catalog);
void setCommentsAroundStacks(Catalog& catalog, const Comments& comments);

} // namespace cuestack
