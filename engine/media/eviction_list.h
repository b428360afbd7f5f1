#pragma once

#include "engine/catalog/records.h"
#include "engine/media/media.h"

namespace cuestack {

/// The sounds that take room in a cache, and which of them must go to make more. For use under the loaders' lock.
class EvictionList {
public:
    /// Evicted samples, to be freed once the lock is let go.
    using Evicted = std::vector<std::unique_ptr<Media::Loaded>>;
    struct Room {
        std::size_t bytes = 0;
        std::size_t sounds = 0;
    };

    EvictionList(const LoadQueues& queues, const MediaLimits& limits) : queues_(queues), limits_(limits) {}

    /// For a sound that is about to be read.
    void add(Media& media) { sounds_.push_back(&media); }
    /// For one that failed, or that nobody can reach any more.
    void remove(Media& media, Evicted& evicted);

    /// Whether evicting what was last used before `use`, and is not pinned, would make the room.
    bool canMake(Room room, std::uint64_t use) const;
    /// Evicts those, the longest unused first, until there is the room or none is left.
    void make(Room room, std::uint64_t use, Evicted& evicted);

    /// Evicts the released sounds and drops the heads of compressed ones, but for those that are needed or pinned.
    void trim(const MediaSet& needed, Evicted& evicted);

    std::size_t size() const { return sounds_.size(); }
    std::uint64_t evictions() const { return evictions_; }

private:
    bool has(Room room, Room freed) const;

    const LoadQueues& queues_;
    const MediaLimits& limits_;
    std::vector<Media*> sounds_;
    std::uint64_t evictions_ = 0;
};

} // namespace cuestack
