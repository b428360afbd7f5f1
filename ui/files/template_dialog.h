#pragma once

#include "models/import/sounds/project_templates.h"

class QWidget;

namespace cuestack {

/// Asks what a new project starts from. Nothing when cancelled; an empty project has no folder.
std::optional<ProjectTemplate> chooseTemplate(QWidget* parent, std::vector<ProjectTemplate> templates);

} // namespace cuestack
