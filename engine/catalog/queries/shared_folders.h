#pragma once

#include "engine/catalog/queries/inheritance.h"

#include <functional>

namespace cuestack {

/// A folder counts once in a sound. Gives a part of a cue in `ownFolder` the settings that undo what a folder would do
/// a second time. `named` is the cue that the part names, or for a folder of its own the part itself.
void countFoldersOnce(Cue& part, const std::optional<std::string>& ownFolder, const Cue& named,
                      const Inheritance& inheritance);

/// Null for a name that no cue has.
using FindCue = std::function<const Cue*(const std::string& name)>;
/// One cue as `flattened` gives it. It sounds the same with no folders, among cues that are flattened too.
Cue flattenedCue(const Cue& cue, const Inheritance& inheritance, const FindCue& find);

} // namespace cuestack
