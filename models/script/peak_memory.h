#pragma once

#include <cstddef>

namespace cuestack {

/// The most memory that this process has held so far. 0 where the system does not say.
std::size_t peakMemoryBytes();

} // namespace cuestack
