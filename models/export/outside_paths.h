#pragma once

#include "engine/catalog/catalog.h"

#include <QString>

/// Keeps the designer's folders out of what a game ships.
namespace cuestack {

/// Where an export puts what came from outside the project. Nothing in the name depends on where that was.
inline constexpr const char* externalFolder = "external";

/// Whether text is a path, of any system, that is absolute or that leaves the folder it starts in. A name such as
/// `/ui/click` is none. The text alone decides.
bool isOutsidePath(std::string_view text);
/// Leaves only the last name of each such path, wherever it stands in the text.
QString withoutOutsideFolders(const QString& text);

/// What an export calls the file at this path: its path from the project's folder, or `external/` and its name.
std::string publicPathOf(std::string_view written, const std::filesystem::path& projectFolder);

/// Removes `$import` and `$schema` from among the unknown keys, at any depth, and the folders of outside paths there.
void cleanUnknownKeys(Catalog& catalog);

} // namespace cuestack
