#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

/// Gives the parameter of this name the labels that it lacks, and makes it if need be. Throws `EditRefused` where it is
/// a number.
const Parameter& ensureLabels(Catalog& draft, const std::string& parameter, const std::vector<std::string>& labels);

} // namespace cuestack
