#pragma once

#include "engine/catalog/name_index.h"

namespace cuestack {

/// The tracks that starting an idle stack admits, as indexes, in the order they start. The limit applies as each is
/// added, so the last ones listed are left out whatever their priority. Every target is taken to exist.
std::vector<std::size_t> playOrder(const Catalog& catalog, const NameIndex& names, const Stack& stack);

} // namespace cuestack
