#pragma once

#include "engine/catalog/queries/name_index.h"

namespace cuestack {

/// The problems of a catalog that need no disk: unknown keys and names, cuts that cross, cycles, stuck queues.
/// `projectFileName` is what problems call the project file.
Problems validate(const Catalog& catalog, const NameIndex& names, const std::string& projectFileName);

/// The file that holds a record, for a problem's `file`.
std::string fileHolding(const Catalog& catalog, const Subject& subject, const std::string& projectFileName);
/// Such as `cue "click"`, for a problem's `place`.
std::string placeOf(const Catalog& catalog, const Subject& subject);

} // namespace cuestack
