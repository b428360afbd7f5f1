#pragma once

#include "engine/base/part_path.h"
#include "engine/catalog/queries/name_index.h"
#include "models/base/progress.h"

#include <functional>

namespace cuestack {

/// Cues that follow one another in one file.
struct WavRender {
    std::vector<CueId> cues;
    std::filesystem::path file;
    std::vector<SnapshotId> snapshots; ///< Fully on from the first frame.
    PartPath part;                     ///< Only this part of the cue, as it sounds there.
    double scatterSeconds = 30;        ///< How long a scatter goes on before it is stopped.
};

/// Files in this folder, named after the cues and distinct on any file system.
std::vector<WavRender> wavForEachCue(const Catalog& catalog, const std::vector<CueId>& cues,
                                     const std::filesystem::path& folder);

/// Whether `WavRender::scatterSeconds` matters to it.
bool holdsScatter(const Catalog& catalog, const NameIndex& names, const WavRender& render);

/// Renders each cue once through, as Space plays it, into files of one folder. A loop is stopped after one pass, and
/// its tail follows. The files all appear whole or none does, and none replaces a sound of the project. False if it was
/// cancelled. Throws `std::runtime_error`.
bool renderWavs(const Catalog& catalog, const std::filesystem::path& projectFolder,
                const std::vector<WavRender>& renders, const Progress& progress = {});

} // namespace cuestack
