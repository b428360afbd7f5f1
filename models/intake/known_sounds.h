#pragma once

#include "engine/catalog/catalog.h"
#include "models/intake/sound_scan.h"

namespace cuestack {

/// Fills in `playedBy`. A cue plays a sound if a clip is that file, or a copy with its name and bytes.
/// It reads files, so it is for a background task.
void markKnownSounds(std::vector<FoundSound>& sounds, const Catalog& catalog,
                     const std::filesystem::path& projectFolder, const IntakeProgress& progress);

} // namespace cuestack
