#pragma once

#include "engine/catalog/catalog.h"
#include "engine/packs/pack.h"

namespace cuestack {

struct PackedCatalog {
    std::shared_ptr<Pack> pack;
    Catalog catalog; ///< Each of its clips is a file of the pack.
};

/// Nothing when the pack is damaged or its catalog has errors. Problems call it `shownAs`.
std::optional<PackedCatalog> readPack(std::unique_ptr<InputFile> archive, const std::string& shownAs, PackCheck check,
                                      Problems& problems);
/// The same for one that is still to be opened.
std::optional<PackedCatalog> readPack(const Files& files, const std::filesystem::path& path, PackCheck check,
                                      Problems& problems);

/// As `validate`, but a cue that is named and not there is only a warning, since another pack may bring it.
Problems validatePacked(const Catalog& catalog, const std::string& fileName);

} // namespace cuestack
