#pragma once

#include "engine/catalog/catalog.h"

#include <set>

namespace cuestack {

/// The files that a project reads, which nothing made from it may replace.
class ProjectInputs {
public:
    /// Its JSON files, its clips, and whatever its tracks could name.
    ProjectInputs(const Catalog& catalog, const std::filesystem::path& projectFile);

    void add(const std::filesystem::path& file);
    /// However it is spelt, and through links.
    bool contains(const std::filesystem::path& file) const;

private:
    std::set<std::filesystem::path> files_;
};

} // namespace cuestack
