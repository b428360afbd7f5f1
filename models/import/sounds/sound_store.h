#pragma once

#include "engine/base/problem.h"
#include "models/base/progress.h"
#include "models/import/sounds/found_sounds.h"

#include <optional>

namespace cuestack {

bool liesOutside(const FoundSound& sound, const std::filesystem::path& projectFolder);

struct StoredSound {
    std::filesystem::path file;
    std::string digest; ///< Of its source. Empty when `file` is the source itself.
};

struct StoredSounds {
    std::map<std::string, StoredSound> byIdentity; ///< Without those that failed.
    Problems notes;                                ///< An error for each of those, and warnings about the rest.
    std::vector<std::filesystem::path> filesMade;

    /// For an import that is refused after all.
    void removeFilesMade() const;
};

/// Converts the sounds that need it into the project's `audio` folder and, if `copies`, copies there those that lie
/// outside the project. No file is overwritten; an identical one is reused. Nothing, and no file made, when cancelled.
/// Throws `FileError` when the project's folder takes no more.
std::optional<StoredSounds> storeSounds(const std::vector<FoundSound>& sounds,
                                        const std::filesystem::path& projectFolder, bool copies,
                                        const Progress& progress);

} // namespace cuestack
