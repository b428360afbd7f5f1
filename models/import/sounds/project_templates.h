#pragma once

#include "models/base/progress.h"
#include "models/merge/content.h"

#include <QString>

namespace cuestack {

struct ProjectTemplate {
    std::filesystem::path folder;
    QString title;
    QString summary;
};

/// As `index.json` there lists them. Empty when none are installed.
std::vector<ProjectTemplate> templatesIn(const std::filesystem::path& installedFolder);

/// Copies a template's sounds and scripts into a folder, and returns the content for a project there.
/// No file is overwritten. Throws `std::runtime_error`.
Content unpackTemplate(const ProjectTemplate& chosen, const std::filesystem::path& projectFolder,
                       const Progress& progress = {});

} // namespace cuestack
