#pragma once

#include "engine/catalog/game_records.h"

#include <functional>
#include <span>
#include <utility>

namespace cuestack {

/// Where a score can go, by its steps alone. Each list is by step, with one more entry for the end of the score.
struct ScoreFlow {
    /// `holds(step)` says that every cue of a step loops, so that the score gets no further than it.
    ScoreFlow(const Score& score, const std::function<bool(const ScoreStep&)>& holds);
    ScoreFlow() = default;

    std::vector<bool> isReached;
    // From this step on.
    std::vector<bool> canPlay;
    std::vector<bool> canStop;
    std::vector<bool> canHandOver; ///< By an offer, or by stopping.

    /// The score comes to this step, and from there goes round for ever without playing.
    bool spinsAt(std::size_t step) const { return isReached[step] && !canPlay[step] && !canStop[step]; }
};

/// Whether taking this step begins a track.
inline bool beginsTrack(const ScoreStep& step) noexcept {
    return step.takesCues() && !step.cues.empty();
}

/// The index that a jump goes to. One that leads outside the score leads to its end.
inline std::size_t targetOf(const ScoreStep& jump, std::size_t steps) noexcept {
    return jump.to ? std::min(static_cast<std::size_t>(*jump.to - 1), steps) : steps;
}

} // namespace cuestack
