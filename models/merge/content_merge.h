#pragma once

#include "models/merge/conflict.h"
#include "models/merge/content.h"

namespace cuestack {

/// `mergeCatalogs`, and the scenarios too. Throws `EditConflict` while `choices` leaves a conflict unsettled, and
/// `EditRefused` as `mergeCatalogs` does.
Content mergeContents(const Content& base, const Content& mine, const Content& theirs, const Choices& choices = {},
                      Ask ask = Ask::WhereBothChanged);

/// An undo can bring back a bank from while its file was broken. Its lack of cues is no edit, so it gets those of
/// `stored` again.
Content withMendedBanks(Content content, const Catalog& stored);

} // namespace cuestack
