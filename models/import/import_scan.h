#pragma once

#include "models/base/progress.h"
#include "models/import/scan_context.h"

namespace cuestack {

struct ImportScan {
    std::vector<FoundSound> sounds; ///< Those that no package names, in natural order: take 2 comes before take 10.
    std::vector<Package> packages;
    /// With absolute paths. An error is a file that does not come in, and a warning is a part of one.
    Problems notes;

    bool isEmpty() const { return sounds.empty() && packages.empty(); }
};

/// Works out what files and folders hold, and changes nothing. It is for a background task. Empty when cancelled.
ImportScan scanImport(const std::vector<std::filesystem::path>& sources, const ImportTarget& target,
                      const Progress& progress);

/// The same for a place that takes only sounds, such as a cue's clips.
ImportScan scanSounds(const std::vector<std::filesystem::path>& sources, const ImportTarget& target,
                      const Progress& progress);

} // namespace cuestack
