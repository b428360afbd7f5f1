#pragma once

#include "engine/catalog/catalog.h"
#include "models/base/progress.h"

#include <functional>

namespace cuestack {

/// Cues that follow one another in one file.
struct WavRender {
    std::vector<CueId> cues;
    std::filesystem::path file;
    std::vector<SnapshotId> snapshots; ///< Fully on from the first frame.
};

/// Files in this folder, named after the cues and distinct on any file system.
std::vector<WavRender> wavForEachCue(const Catalog& catalog, const std::vector<CueId>& cues,
                                     const std::filesystem::path& folder);

/// Renders each cue once through with its tail, as Space plays it, into files of one folder. They all appear whole or
/// none does, and none replaces a sound of the project. False if it was cancelled. Throws `std::runtime_error`.
bool renderWavs(const Catalog& catalog, const std::filesystem::path& projectFolder,
                const std::vector<WavRender>& renders, const Progress& progress = {});

} // namespace cuestack
