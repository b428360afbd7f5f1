#pragma once

#include "engine/catalog/catalog.h"
#include "models/import/sounds/found_sounds.h"

namespace cuestack {

/// Gives new cues the folders that their files are in.
class FolderPlanner {
public:
    /// `sounds` are all that the import found, and `base` is the project's folder that they were dropped on, if any.
    FolderPlanner(const std::vector<FoundSound>& sounds, const Catalog& catalog, std::string base);

    /// The deepest that holds them all, from the dropped folder's own name down.
    std::string folderOf(const std::vector<FoundSound>& sounds) const;

private:
    std::string base_;
    std::map<std::filesystem::path, std::string> known_; ///< What an earlier import made of a folder on disk.
};

} // namespace cuestack
