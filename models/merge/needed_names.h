#pragma once

#include "models/merge/content.h"

namespace cuestack {

/// For a merge in which each change was kept or dropped by itself. Brings back each record or label of a side that the
/// result uses and lacks. One that the result has under another name gets an alias. A name that found nothing on the
/// other side either is left as it was.
void restoreNeededNames(Content& merged, const Content& mine, const Content& theirs);

} // namespace cuestack
