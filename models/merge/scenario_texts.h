#pragma once

#include "models/merge/content.h"

#include <QStringList>

#include <functional>

/// The scenario files beside a project, as text.
namespace cuestack {

/// From the project's folder.
std::string scenarioPathOf(const Catalog& catalog, const QString& name);
/// Without `.json`.
QStringList scenarioNamesOnDisk(const Catalog& catalog, const std::filesystem::path& projectFile);

/// What becomes of a name in a scenario. `kind` is the key that a step has for it, such as "stack".
using ScenarioNameRewrite = std::function<std::string(std::string_view kind, const std::string& name)>;
/// Only the names change: comments and layout stay. Text that is not sound JSON stays as it is.
Scenarios withScenarioNames(Scenarios scenarios, const ScenarioNameRewrite& rewrite);

/// The scenarios for a copy of the project in another folder, where the files that they play have other paths.
Scenarios relocatedScenarios(const Content& content, const std::filesystem::path& fromFolder,
                             const std::filesystem::path& toFolder);

} // namespace cuestack
