#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

/// An edit must never make a project that could not be opened again. Throws `EditRefused` if the draft is one.
void refuseUnlessStorable(const Catalog& before, const Catalog& draft);

} // namespace cuestack
