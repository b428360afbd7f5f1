#pragma once

#include <string>

namespace cuestack {

/// The JSON Schema (draft 2020-12) of a project or an exported catalog, made from the field tables.
std::string writeCatalogSchema();

} // namespace cuestack
