#pragma once

#include "models/export/export_plan.h"

namespace cuestack {

struct PackPlan {
    std::filesystem::path file;
    std::vector<ExportPlan::Text> texts; ///< The catalog first.
    std::set<std::string> media;
};

/// The main pack, then the others by name. They are of no use if it adds an error to `problems`.
std::vector<PackPlan> planPacks(const Catalog& exported, const std::filesystem::path& mainPack, Problems& problems);

} // namespace cuestack
