#pragma once

#include "models/merge/content.h"

#include <QStringList>

namespace cuestack {

/// Both sides' changes since `base`. Where both changed one thing, `winner` has it. The three may come from separate
/// readings, and the result's ids mean nothing. Throws `EditRefused`, as `carryEdits` does.
Content mergeContents(const Content& base, const Content& winner, const Content& other);

/// An undo can bring back a bank from while its file was broken. Its lack of cues is no edit, so it gets those of
/// `stored` again.
Content withMendedBanks(Content content, const Catalog& stored);

/// Names each thing that is not the same in both, such as `Gain of the cue "saw"`. Between the merges that either side
/// wins, those are the conflicts.
QStringList differencesBetween(const Content& one, const Content& other);

} // namespace cuestack
