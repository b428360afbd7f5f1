#pragma once

#include "models/merge/outline.h"

namespace cuestack {

/// One element of a list, as each side has it. Null where a side lacks it.
struct ElementVersions {
    const Json* base = nullptr;
    const Json* mine = nullptr;
    const Json* theirs = nullptr;
};

/// Elements have no names. Each is known again by its value, then by the identity that the schema gives it or
/// a part by its clues, and an object last by its place. Those of the base come first, in its order.
std::vector<ElementVersions> matchElements(const Json& base, const Json& mine, const Json& theirs,
                                           const Outline* outline);

} // namespace cuestack
