#pragma once

#include "engine/packs/pack.h"

#include <map>

namespace cuestack {

/// Which packs stand where in the folder of a game's catalog.
struct PackMounts {
    std::shared_ptr<Pack> main;                         ///< In place of every file outside. Null for a plain catalog.
    std::map<std::string, std::shared_ptr<Pack>> added; ///< Each as a folder of this name.
};

/// The sounds of a catalog and of the packs that were added to it.
class MountedFiles final : public Files {
public:
    /// `outside` must outlive it.
    MountedFiles(const Files& outside, const std::filesystem::path& folder, PackMounts mounts = {});

    /// Files that are open read on from the packs that they were opened in.
    void mount(PackMounts mounts);

    std::unique_ptr<InputFile> open(const std::filesystem::path& path) const override;
    bool isFile(const std::filesystem::path& path) const override;
    FileStamp stampOf(const std::filesystem::path& path) const override;
    bool hasStamps() const override;

private:
    struct Place {
        std::shared_ptr<Pack> pack; ///< Null for a file outside.
        std::string name;
    };

    Place placeOf(const std::filesystem::path& path) const;

    const Files& outside_;
    std::string folder_; ///< As the paths below it begin.
    mutable std::mutex mutex_;
    PackMounts mounts_;
};

} // namespace cuestack
