#pragma once

#include "engine/base/text.h"
#include "engine/capi/game_files.h"
#include "engine/catalog/catalog.h"

#include <map>

namespace cuestack::library {

/// A catalog that may be exported again while it is in use. For one thread at a time.
class CatalogFile {
public:
    struct Reading {
        Catalog catalog;
        std::string warnings;
    };

    CatalogFile(const GameFiles& files, const std::string& path) : files_(files), path_(files.pathOf(path)) {}

    std::filesystem::path folder() const { return path_.parent_path(); }
    std::string name() const { return pathToUtf8(path_); }
    /// Throws `Refusal` if it has errors. Sounds are not looked at.
    Reading read();
    /// Whether its files differ from when they were last read, and are as the call before this one found them, so that
    /// an export is not caught half done.
    bool hasChangedAndSettled();

private:
    using Stamps = std::map<std::filesystem::path, FileStamp>;

    const GameFiles& files_;
    std::filesystem::path path_;
    Stamps atRead_;
    Stamps atLastLook_;
};

} // namespace cuestack::library
