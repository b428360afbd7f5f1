#pragma once

#include "engine/catalog/queries/inheritance.h"
#include "engine/catalog/queries/name_index.h"

namespace cuestack {

/// The tracks that starting an idle stack admits, as indexes, in the order they start. The limit applies as each is
/// added, by the stack's rule. Every target is taken to exist, and to be as loud as its cue's gain.
std::vector<std::size_t> playOrder(const Catalog& catalog, const NameIndex& names, const Stack& stack);
std::vector<std::size_t> playOrder(const Catalog& catalog, const NameIndex& names, const Inheritance& inheritance,
                                   const Stack& stack);

} // namespace cuestack
