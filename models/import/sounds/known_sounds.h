#pragma once

#include "engine/catalog/catalog.h"
#include "models/base/progress.h"
#include "models/import/sounds/found_sounds.h"

namespace cuestack {

/// Fills in `knownIn`. A cue knows a sound that an import gave it, and one that a clip is, or is a copy of by name and
/// bytes. A cue that was moved since also counts for the bank that it was imported into.
/// A take of the same name from an earlier delivery's folder counts too. It reads files, so it is for a background
/// task.
void markKnownSounds(std::vector<FoundSound>& sounds, const Catalog& catalog,
                     const std::filesystem::path& projectFolder, const Progress& progress);

} // namespace cuestack
