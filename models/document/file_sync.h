#pragma once

#include "models/document/stored_project.h"
#include "models/merge/conflict.h"

/// The slow part of reloading and saving. It works on copies, so any thread may do it while editing goes on.
namespace cuestack {

/// `mergeContents` for revisions of a stored project. It also throws `EditRefused` for a result that cannot be stored.
Content mergeOver(const StoredProject& stored, const Content& base, const Content& mine, const Content& theirs,
                  const Choices& choices, Ask ask = Ask::WhereBothChanged);

struct Reloaded {
    StoredProject stored;
    Content merged;
};

/// Reads the files again, and merges what other programs have changed into `revision`, whose ids stay. Throws
/// `UnreadableProject` or `EditConflict`.
Reloaded readAndMerge(const StoredProject& stored, const Content& revision, const Choices& choices,
                      const Progress& progress);

/// Takes the folder's lock, merges in what other programs have changed, and writes the edited files as one. Throws
/// `FileError` or `EditConflict`, with the old files whole.
StoredProject mergeAndWrite(StoredProject stored, Content revision, const Choices& choices, const Progress& progress);

} // namespace cuestack
