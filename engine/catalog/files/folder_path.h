#pragma once

#include <string>
#include <string_view>

namespace cuestack {

/// A path in the project's `folders` as it is stored: with `/` between its steps, none of them empty or with a space at
/// one end. Empty when it has no step.
std::string cleanFolderPath(std::string_view typed);

} // namespace cuestack
