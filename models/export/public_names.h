#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

/// Gives each cue, alias, layer, track and other use of a cue that is written as an outside path its public path,
/// numbered if that is taken. Every name still finds the cue that it found.
void renameOutsidePaths(Catalog& catalog, const std::filesystem::path& projectFolder);

} // namespace cuestack
