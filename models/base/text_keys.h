#pragma once

#include <string>
#include <string_view>

namespace cuestack {

/// Compared as bytes, these sort as people expect: case aside, and take 2 before take 10.
std::string naturalKey(std::string_view text);

} // namespace cuestack
