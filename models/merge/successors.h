#pragma once

#include "engine/catalog/catalog.h"

#include <map>

namespace cuestack {

/// What each record of `base` is in `later`, if it is still there. The two may be separate readings, so a record whose
/// name is gone is known by its alias, or else by what it holds and what refers to it.
template <class Record>
std::map<typename Record::Id, typename Record::Id> successors(const Catalog& base, const Catalog& later);

/// Equal for one bank in two readings. A renamed bank keeps its file.
std::string bankKey(const Bank& bank);

} // namespace cuestack
