#pragma once

#include "models/base/progress.h"
#include "models/files/file_poller.h"

#include <filesystem>
#include <functional>
#include <string>
#include <unordered_set>
#include <vector>

namespace cuestack {

/// Lists the sounds under a project's folder, leaving out hidden files, exports' copies and other projects' folders.
class SoundFolderWalk {
public:
    explicit SoundFolderWalk(std::filesystem::path folder) : folder_(std::move(folder)), listed_(folder_) {}

    /// Goes on until told to stop. True once all is listed.
    bool advance(const Progress& progress);
    /// As the project would write them, in order.
    std::vector<std::string> takeSounds();
    /// Each as it stood just before it was listed.
    FilePoller takeFolders() { return std::move(listed_); }

private:
    void list(const std::string& inner);

    std::filesystem::path folder_;
    FilePoller listed_;
    std::vector<std::string> waiting_{""}; ///< Folders, each empty or with a slash at its end.
    std::unordered_set<std::string> exported_;
    std::vector<std::string> sounds_;
};

/// Equal for two ways to write the path of one file, letter case included.
std::string identityOf(const std::string& path, const std::filesystem::path& folder);

} // namespace cuestack
