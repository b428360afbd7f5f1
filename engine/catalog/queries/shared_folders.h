#pragma once

#include "engine/catalog/queries/inheritance.h"

namespace cuestack {

/// A folder counts once in a sound. Gives a part of a cue in `ownFolder` the settings that undo what a folder would do
/// a second time. `named` is the cue that the part names, or for a folder of its own the part itself.
void countFoldersOnce(Cue& part, const std::optional<std::string>& ownFolder, const Cue& named,
                      const Inheritance& inheritance);

} // namespace cuestack
