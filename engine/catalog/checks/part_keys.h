#pragma once

#include "engine/catalog/checks/finding.h"
#include "engine/catalog/cue_records.h"

#include <functional>

/// Finds the keys of a cue or a part that do nothing where they stand. `settings` are its own with those that it
/// inherits.
namespace cuestack {

/// Those that say what it is to its parent. `parentMode` is nothing for a cue and for a tail.
void checkKeysAsPart(const Cue& written, std::optional<ClipMode> parentMode, const Reporter& report);

/// Those of one mode. `isUsed` tells whether it, or a part that could inherit the key, plays parts in that mode.
void checkKeysOfModes(const Cue& written, const Cue& settings, const std::function<bool(ClipMode)>& isUsed,
                      const Reporter& report);

} // namespace cuestack
