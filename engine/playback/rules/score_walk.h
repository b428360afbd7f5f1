#pragma once

#include "engine/catalog/queries/score_flow.h"

namespace cuestack::playback {

struct ScoreCursor {
    std::size_t step = 0;
    std::uint64_t draws = 0; ///< Since the score came in.
};

/// What a score does next.
struct ScoreMove {
    enum class Kind : std::uint8_t { Track, Stop, Spin };

    Kind kind = Kind::Stop;
    std::size_t step = 0;
    std::size_t choice = 0; ///< Among the step's cues.
    bool offers = false;    ///< It passed an offer on the way.
    ScoreCursor after;

    bool letsCalmerIn() const noexcept { return offers || kind != Kind::Track; }
};

/// A score that takes this many steps without a track is spinning. A 1% chance in a loop of ten steps is missed so
/// long less than once in ten million times.
inline constexpr int mostStepsBetweenTracks = 16384;

/// Follows the steps to the next track. `draw(bound, index)` gives the score's draw of that index, below the bound.
template <class Draw>
ScoreMove nextMove(std::span<const ScoreStep> steps, ScoreCursor at, const Draw& draw) noexcept {
    bool offers = false;
    for (int taken = 0; taken < mostStepsBetweenTracks; ++taken) {
        if (at.step >= steps.size()) return {.kind = ScoreMove::Kind::Stop};
        const std::size_t index = at.step++;
        const ScoreStep& step = steps[index];
        if (step.chancePercent < 100 && std::cmp_greater_equal(draw(100, at.draws++), step.chancePercent)) continue;
        if (beginsTrack(step)) {
            const std::size_t choice = step.kind == StepKind::Pick ? draw(step.cues.size(), at.draws++) : 0;
            return {ScoreMove::Kind::Track, index, choice, offers, at};
        }
        if (step.kind == StepKind::Jump) at.step = targetOf(step, steps.size());
        if (step.kind == StepKind::Stop) at.step = steps.size();
        offers = offers || step.kind == StepKind::Offer;
    }
    return {.kind = ScoreMove::Kind::Spin};
}

} // namespace cuestack::playback
