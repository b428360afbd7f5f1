#pragma once

#include "engine/catalog/catalog.h"

#include <map>

namespace cuestack {

/// Everything that an export holds. Paths are from its folder.
struct ExportPlan {
    struct Text {
        std::string path;
        std::string bytes;
    };

    std::map<std::string, std::filesystem::path> media; ///< Each with the file it is copied from.
    std::vector<Text> texts;                            ///< `catalog.json` last.
    int cues = 0;
};

/// For a project with no errors. Writes nothing. The plan is of no use if it adds an error to `problems`.
ExportPlan planExport(const Catalog& catalog, const std::filesystem::path& projectFile, Problems& problems);

} // namespace cuestack
