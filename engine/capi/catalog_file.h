#pragma once

#include "engine/base/text.h"
#include "engine/capi/game_files.h"
#include "engine/packs/pack_catalog.h"

#include <map>

namespace cuestack::library {

/// A catalog or a pack that may be exported again while it is in use. For one thread at a time.
class CatalogFile {
public:
    CatalogFile(GameFiles files, const std::string& path, PackCheck check)
        : files_(std::move(files)), path_(files_.pathOf(path)), check_(check) {}
    /// Afterwards the game's memory and callbacks are not touched, even by a stream that is still open.
    ~CatalogFile();
    CatalogFile(const CatalogFile&) = delete;
    CatalogFile& operator=(const CatalogFile&) = delete;

    const GameFiles& files() const { return files_; }
    std::filesystem::path folder() const { return path_.parent_path(); }
    std::string name() const { return pathToUtf8(path_); }

    /// Its `pack` is null for a plain catalog, whose sounds are not looked at. Nothing if it has errors.
    std::optional<PackedCatalog> read(Problems& problems);
    /// The same where only a pack will do. One that has not changed is not read again.
    std::optional<PackedCatalog> readAsPack(Problems& problems);
    /// Whether its files differ from when they were last read, and are as the call before this one found them, so that
    /// an export is not caught half done.
    bool hasChangedAndSettled();

private:
    using Stamps = std::map<std::filesystem::path, FileStamp>;

    struct KnownPack {
        FileStamp stamp;
        PackedCatalog content;
        Problems warnings;
    };

    const std::filesystem::path& noted(const std::filesystem::path& path);
    std::optional<PackedCatalog> readPlain(Problems& problems);

    GameFiles files_;
    std::filesystem::path path_;
    PackCheck check_;
    Stamps atRead_;
    Stamps atLastLook_;
    std::optional<KnownPack> known_;
    std::vector<std::weak_ptr<Pack>> opened_;
};

} // namespace cuestack::library
