#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

/// The banks, buses and stacks that most games start with.
void addStarterTemplate(Catalog& draft, const std::filesystem::path& folder);

} // namespace cuestack
