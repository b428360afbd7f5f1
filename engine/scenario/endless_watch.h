#pragma once

#include "engine/playback/api/engine.h"

#include <set>
#include <unordered_map>

namespace cuestack {

/// Follows the log for a sound that only a command could end: a loop, a scatter or a sequence that goes round.
class EndlessWatch {
public:
    /// `isSettled` says that every command has landed, so that what repeats now will go on repeating.
    void add(const Decision& decision, bool isSettled);
    /// The cue of such a sound. Nothing while a play that will end may yet end it, by a crossfade or an action.
    std::optional<std::string> endlessCue(std::span<const EngineStatus::Voice> voices) const;

private:
    struct Open {
        std::string cue;
        std::uint64_t asked = 0; ///< The play that was asked for: itself, or one above it.
        std::uint64_t parent = 0;
        Frames openedAt = 0;
        std::optional<Frames> stoppedAt;
        bool isDelayed = false;
        bool hasParts = false;
        bool isSwitch = false; ///< It may return to a part without going round.
        bool repeats = false;
        std::set<PartPath> begunParts;
    };

    bool isFinishing(const Open& play) const;

    std::unordered_map<std::uint64_t, Open> open_;
};

} // namespace cuestack
