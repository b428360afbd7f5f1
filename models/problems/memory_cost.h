#pragma once

#include "models/audio/layout/resolved_sound.h"
#include "models/audio/layout/sound_layout.h"

#include <QString>

#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace cuestack {

/// By each file's path as the project writes it. A file that is not here costs nothing.
using SoundSizes = std::unordered_map<std::string, SoundSize>;

/// What some sounds take of the media cache once they have all loaded, and while none plays.
struct MemoryCost {
    std::size_t bytes = 0; ///< Of a stream, only its first page stays.
    int wholeSounds = 0;
    int streams = 0;

    bool operator==(const MemoryCost&) const = default;
};

/// Sums the cost of some sounds, with their parts and tails. Each file or join counts once.
class CostTally {
public:
    CostTally(const MediaLimits& limits, const SoundSizes& sizes) : limits_(limits), sizes_(sizes) {}

    const MemoryCost& add(const ResolvedSound& sound);
    const MemoryCost& cost() const { return cost_; }

private:
    void count(const SoundSize& size, std::optional<bool> cueStream);

    const MediaLimits& limits_;
    const SoundSizes& sizes_;
    /// The cache holds a file once for each way that cues set `stream`.
    std::map<std::optional<bool>, std::unordered_set<const SoundSize*>> files_;
    std::set<std::pair<CueId, PartPath>> joins_;
    MemoryCost cost_;
};

/// What the cues of a project ask of memory, bank by bank. Both arguments must outlive it.
class MemoryLedger {
public:
    MemoryLedger(const Catalog& catalog, const SoundSizes& sizes) : catalog_(catalog), sizes_(sizes) {}
    static MemoryLedger ofAll(const SoundResolver& sounds, const SoundSizes& sizes);
    /// Of only the cues that can give `problems`, which spares resolving the rest.
    static MemoryLedger ofPreloadsAndJoins(const SoundResolver& sounds, const SoundSizes& sizes);

    void add(const ResolvedSound& sound);

    /// A bank counts what its cues play, wherever the cues that their parts name are.
    std::map<BankId, MemoryCost> banks() const;
    /// The joins that are too long to play. It warns if the banks that start open and preload do not fit the cache
    /// together, or another does not by itself.
    Problems problems(const std::string& projectFileName) const;

private:
    const Catalog& catalog_;
    const SoundSizes& sizes_;
    std::map<BankId, CostTally> banks_;
    std::map<std::optional<BankId>, CostTally> preloads_; ///< Those that start open share one.
    std::set<std::pair<CueId, PartPath>> longJoins_;
};

/// Such as "1.5 MiB".
QString bytesText(std::size_t bytes);
/// A sentence; empty when there are no sounds.
QString describeCost(const MemoryCost& cost);

} // namespace cuestack
