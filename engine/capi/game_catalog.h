#pragma once

#include "engine/capi/catalog_file.h"
#include "engine/commands/key_reader.h"
#include "engine/packs/pack_join.h"

#include <functional>
#include <map>
#include <set>

namespace cuestack::library {

/// Takes the option "verify".
PackCheck readPackCheck(KeyReader& keys);
/// Takes the option "borrow".
bool readBorrows(KeyReader& keys);

/// A game's catalog, with the packs that it has added. A change that throws `Refusal` has changed nothing.
/// For one thread at a time, but for its `sounds`.
class GameCatalog {
public:
    struct Reading {
        Catalog catalog;
        std::string warnings;
    };

    GameCatalog(GameFiles files, const std::string& path, PackCheck check) : main_(std::move(files), path, check) {}

    const CatalogFile& main() const { return main_; }
    const Files& sounds() const { return sounds_; }

    /// Reads the catalog and every pack again.
    Reading read();
    /// `name` is its path among `files`.
    Reading add(GameFiles files, const std::string& name, PackCheck check);
    /// `letGo` gets the catalog without it, while its sounds can still be read. Returns their paths.
    std::set<std::string> remove(const std::string& name, const std::function<void(const Catalog&)>& letGo);
    bool hasChangedAndSettled();
    /// The name of the added pack that each bank is from, by the bank's name in the game.
    std::map<std::string, std::string> packsOfBanks() const;

private:
    struct Addition {
        std::string name;
        std::unique_ptr<CatalogFile> file;
        AddedPack pack;
    };

    AddedPack join(const CatalogFile& file, std::optional<PackedCatalog> content, JoinedCatalog& joined,
                   Problems& problems, const AddedPack* before = nullptr) const;
    Reading take(JoinedCatalog joined, const Problems& problems);

    CatalogFile main_;
    std::optional<PackedCatalog> mainContent_;
    std::vector<Addition> additions_;
    std::optional<JoinedCatalog> joined_;
    MountedFiles sounds_{main_.files().files(), main_.folder()};
};

} // namespace cuestack::library
