#pragma once

#include "engine/catalog/catalog.h"

/// Projects that lie side by side must not share their scenarios or their export.
namespace cuestack {

/// Sets the folders of a project that is about to be made: the usual ones, unless a neighbour may be using those, and
/// otherwise `NAME_scenarios` and `NAME_export`. A copy also keeps out of usual folders that are there already.
void chooseOwnFolders(Catalog& catalog, const std::filesystem::path& file, bool isCopy);

/// A stack file has no place for these settings, so it goes by whether `NAME_scenarios` is there.
void findOwnFoldersOfStackFile(Catalog& catalog, const std::filesystem::path& file);

} // namespace cuestack
