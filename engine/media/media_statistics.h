#pragma once

#include <cstddef>
#include <cstdint>

namespace cuestack {

struct MediaStatistics {
    std::size_t bytes = 0; ///< Of samples in memory, the streams' too.
    std::size_t budgetBytes = 0;
    std::size_t sounds = 0;  ///< Those in the cache, whole or as streams.
    std::size_t streams = 0; ///< Those being read from disk now.
    std::size_t queuedLoads = 0;
    // Since the cache was made.
    std::uint64_t loads = 0;
    std::uint64_t evictions = 0;
    std::uint64_t skippedPreloads = 0; ///< For want of room. They load when they are played.

    bool operator==(const MediaStatistics&) const = default;
};

} // namespace cuestack
