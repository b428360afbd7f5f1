#pragma once

#include "models/document/stored_project.h"

/// Writes projects that no document has open yet. Each function throws `FileError`, having written nothing.
namespace cuestack {

/// A scenario gives way to one of its name that is there already.
void writeNewProject(Content content, const std::filesystem::path& file, const Progress& progress);

/// Writes `content`, a revision of `original`, as a separate project that shares only the sounds. A stack file given
/// a project's name becomes one.
void writeProjectCopy(const StoredProject& original, Content content, const std::filesystem::path& file,
                      const Progress& progress);

} // namespace cuestack
