#pragma once

#include "engine/catalog/catalog.h"

#include <QString>

namespace cuestack {

struct ProjectTemplate {
    std::filesystem::path folder;
    QString title;
    QString summary;
};

/// As `index.json` there lists them. Empty when none are installed.
std::vector<ProjectTemplate> templatesIn(const std::filesystem::path& installedFolder);

/// Copies a template's sounds, scripts and scenarios into a folder, and returns the catalog for a project there.
/// No file is overwritten. Throws `FileError`.
Catalog unpackTemplate(const ProjectTemplate& chosen, const std::filesystem::path& projectFolder);

} // namespace cuestack
