#pragma once

#include "models/document/content.h"

#include <QStringList>

#include <functional>

/// The scenario files beside a project, as text.
namespace cuestack {

/// From the project's folder.
std::string scenePathOf(const Catalog& catalog, const QString& name);
/// Without `.json`.
QStringList sceneNamesOnDisk(const Catalog& catalog, const std::filesystem::path& projectFile);

/// What becomes of a name in a scene. `kind` is the key that a step has for it, such as "stack".
using SceneNameRewrite = std::function<std::string(std::string_view kind, const std::string& name)>;
/// Only the names change: comments and layout stay. Text that is not sound JSON stays as it is.
Scenes withSceneNames(Scenes scenes, const SceneNameRewrite& rewrite);

/// The scenes for a copy of the project in another folder, where the files that they play have other paths.
Scenes relocatedScenes(const Content& content, const std::filesystem::path& fromFolder,
                       const std::filesystem::path& toFolder);

} // namespace cuestack
