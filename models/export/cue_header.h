#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

/// A C and C++ header with a string macro for each name, alias and event.
std::string writeCueHeader(const Catalog& catalog);

/// The end of a name's macro. It depends on that name alone, and two names share one only if they differ in nothing
/// but ASCII letter case. So no edit to other cues can change it, or give it another meaning.
std::string identifierFor(std::string_view name);

} // namespace cuestack
