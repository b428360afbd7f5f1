#pragma once

#include "models/audio/layout/pruner.h"
#include "models/audio/layout/sound_layout.h"

#include <QString>

#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace cuestack {

/// By each file's path as the project writes it. A file that is not here costs nothing.
using SoundSizes = std::unordered_map<std::string, SoundSize>;

/// What some sounds take of a game's media cache once they have all loaded, and while none plays.
struct MemoryCost {
    std::size_t bytes = 0; ///< Of a stream, only its first page stays.
    int wholeSounds = 0;
    int streams = 0;
    int compressedSounds = 0; ///< Among the whole ones.

    bool operator==(const MemoryCost&) const = default;
};

/// Sums the cost of some sounds, with their parts and tails. Each file or join counts once.
class CostTally {
public:
    /// It starts with what `base` holds, at no cost. That and any tally that is added must outlive it, unchanged.
    CostTally(const Catalog& catalog, const SoundSizes& sizes, const CostTally* base = nullptr)
        : catalog_(catalog), sizes_(sizes), base_(base), cost_(base ? base->cost_ : MemoryCost()) {}

    /// Without its branches.
    void add(const ResolvedSound& sound);
    /// It must have no base.
    void add(const CostTally& other);
    const MemoryCost& cost() const { return cost_; }

private:
    /// How a game comes to hold a file.
    struct Way {
        Holding holding = Holding::ByLength;
        std::optional<int> oggQuality; ///< If the export encodes it so.

        auto operator<=>(const Way&) const = default;
    };
    using Sound = std::pair<SoundSize, Holding>;

    void addFile(const SoundSize& size, const Way& way);
    void addJoin(const std::pair<CueId, PartPath>& source, const Sound& join);
    void count(const SoundSize& size, Holding holding);

    const Catalog& catalog_;
    const SoundSizes& sizes_;
    const CostTally* base_;
    std::set<const CostTally*> added_;
    /// The cache holds a file once for each way.
    std::map<Way, std::unordered_set<const SoundSize*>> files_;
    std::map<std::pair<CueId, PartPath>, Sound> joins_;
    MemoryCost cost_;
};

/// What the cues of a project ask of memory, bank by bank. Both arguments must outlive it.
class MemoryLedger {
public:
    MemoryLedger(const Catalog& catalog, const SoundSizes& sizes) : catalog_(catalog), sizes_(sizes) {}
    static MemoryLedger ofAll(const SoundResolver& sounds, const SoundSizes& sizes);
    /// Of only the cues that can give `problems`, which spares resolving the rest.
    static MemoryLedger ofPreloadsAndJoins(const SoundResolver& sounds, const SoundSizes& sizes);

    /// Every sound must come from one pruner. Gives what this one costs by itself.
    MemoryCost add(const ResolvedSound& sound, Pruner& pruner);

    /// A bank counts what its cues play, wherever the cues that their parts name are.
    std::map<BankId, MemoryCost> banks() const;
    /// The joins that are too long to play. It warns if the banks that start open and preload do not fit the cache
    /// together, or another does not by itself.
    Problems problems(const std::string& projectFileName) const;

private:
    const CostTally& tallyOf(const Branch& branch, Pruner& pruner);
    void findLongJoins(const ResolvedSound& sound);

    const Catalog& catalog_;
    const SoundSizes& sizes_;
    std::map<const Branch*, CostTally> branches_;
    std::map<BankId, CostTally> banks_;
    std::map<std::optional<BankId>, CostTally> preloads_; ///< Those that start open share one.
    std::set<std::pair<CueId, PartPath>> longJoins_;
};

/// Such as "1.5 MiB".
QString bytesText(std::size_t bytes);
/// A sentence; empty when there are no sounds.
QString describeCost(const MemoryCost& cost);

} // namespace cuestack
