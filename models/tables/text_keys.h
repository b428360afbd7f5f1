#pragma once

#include <string>
#include <string_view>

namespace cuestack {

/// Case folded, beyond ASCII too: what a filter compares.
std::string searchKey(std::string_view text);
/// Compared as bytes, these sort as people expect: case aside, and take 2 before take 10.
std::string naturalKey(std::string_view text);

} // namespace cuestack
