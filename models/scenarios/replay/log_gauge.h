#pragma once

#include "engine/scenario/expectation.h"
#include "models/scenarios/replay/play_counter.h"

namespace cuestack {

/// Follows the log for one expectation of voices or of a count. What it is given must outlive it.
class LogGauge {
public:
    LogGauge(const Expectation& entry, const Catalog& catalog, LoggedSounds& sounds);
    LogGauge(const LogGauge&) = delete;
    LogGauge& operator=(const LogGauge&) = delete;

    /// True when the line is of the kind that it counts.
    bool add(const Decision& decision);
    /// The measure, for a log that ends on this frame.
    int valueAt(Frames end);

private:
    /// How a line's play stands to the cue or the part that is asked about.
    enum class Kinship : std::uint8_t { None, Itself, Part, Layer };

    Kinship kinshipOf(const Decision& decision);
    bool isInStack(const Decision& decision);
    bool isOnBus(const Decision& decision);

    const Expectation& entry_;
    const Catalog& catalog_;
    LoggedSounds& sounds_;
    std::optional<BusId> bus_;
    int value_ = 0;
    VoiceCounter voices_;
    PlayCounter plays_;
    std::unordered_set<std::uint64_t> kin_;
    std::map<SoundKey, bool> isSoundInStack_;
};

} // namespace cuestack
