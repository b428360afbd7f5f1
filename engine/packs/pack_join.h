#pragma once

#include "engine/packs/mounted_files.h"
#include "engine/packs/pack_catalog.h"

#include <map>

namespace cuestack {

/// A pack with the names that it has in a game.
struct AddedPack : PackedCatalog {
    std::string folder;                              ///< That its sounds seem to lie in. The log shows it.
    std::map<std::string, std::string> renamedBanks; ///< From the pack's own names.
};

/// A game's catalog with the packs that were added to it. docs/packs.md gives the rules.
struct JoinedCatalog {
    /// `pack` is null for a plain catalog.
    explicit JoinedCatalog(PackedCatalog main);

    /// Gives the pack and its banks names that are free, and joins it. Nothing, with errors, if it cannot be joined;
    /// this is then of no further use. `outside` and `folder` are where a plain catalog has its files.
    /// A pack that is read again keeps the names that it had `before`.
    std::optional<AddedPack> add(PackedCatalog pack, const std::string& shownAs, const Files& outside,
                                 const std::filesystem::path& folder, Problems& problems,
                                 const AddedPack* before = nullptr);
    /// Joins one that `add` has taken before, with the names that it got then.
    void restore(const AddedPack& pack);

    Catalog catalog;
    PackMounts mounts;
};

} // namespace cuestack
