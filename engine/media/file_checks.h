#pragma once

#include "engine/media/media.h"

/// Whether a sound's files are still those that it was read from. These look at the files, so a game's calls leave them
/// to the loaders.
namespace cuestack {

/// Marks a sound that failed or streams as changed, if one of its files has changed or appeared since. Gives the mark.
bool checkFiles(Media& media);
/// For a sound in any form, and true where there is no telling.
bool mayHaveChanged(Media& media);

} // namespace cuestack
