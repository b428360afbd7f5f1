#pragma once

#include "engine/base/problem.h"
#include "models/base/progress.h"
#include "models/import/sounds/found_sounds.h"

namespace cuestack {

/// Makes one sound of the files in a folder that are one: `wind.L.wav` with `wind.R.wav`, and `hit.wav` with a
/// `hit.ogg` that sounds the same. Returns a note on those that are left out for a better twin.
Problems joinDuplicateFiles(std::vector<FoundSound>& sounds, const Progress& progress);

} // namespace cuestack
