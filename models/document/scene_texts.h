#pragma once

#include "models/document/project_files.h"

#include <QStringList>

#include <functional>

/// The scenario files beside a project, as text.
namespace cuestack {

std::filesystem::path sceneFolderOf(const std::filesystem::path& projectFolder);
std::filesystem::path sceneFileOf(const std::filesystem::path& projectFolder, const QString& name);
/// Without `.json`, sorted.
QStringList sceneNamesIn(const std::filesystem::path& projectFolder);
/// By name, less any that cannot be read.
std::map<QString, std::string> sceneTextsIn(const std::filesystem::path& projectFolder);

/// What becomes of a name in a scene. `kind` is the key that a step has for it, such as "stack".
using SceneNameRewrite = std::function<std::string(std::string_view kind, const std::string& name)>;
/// Only the names change: comments and layout stay. Text that is not sound JSON comes back as it is.
std::string withSceneNames(const std::string& text, const SceneNameRewrite& rewrite);

/// The files that bring a project's scenes to a copy of it, by their paths from `toFolder`. None writes over a scene
/// that is there.
FileTexts relocatedScenes(const Catalog& catalog, const std::filesystem::path& fromFolder,
                          const std::filesystem::path& toFolder);

} // namespace cuestack
