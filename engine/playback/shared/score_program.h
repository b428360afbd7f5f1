#pragma once

#include "engine/catalog/queries/score_flow.h"
#include "engine/playback/shared/messages.h"

namespace cuestack::playback {

/// One revision of a score, with its names resolved. It never changes, and only the controller frees it.
struct ScoreProgram {
    Score score;
    ScoreFlow flow;
    std::vector<bool> mayOfferBeforeTrack;    ///< From each step: an offer or a stop can come before any track.
    std::vector<std::vector<AddPlay>> tracks; ///< For each cue of each step.
    std::optional<AddPlay> stinger;
    std::vector<std::size_t> trackSteps; ///< Where a random start may be.
    Random random;
    OriginPtr origin;
};

/// The controller makes one for each score and keeps it while the engine lives. From then on it is the audio thread's.
struct ScoreState {
    ScoreId id{};
    std::shared_ptr<const ScoreProgram> program;
    std::uint64_t runs = 0; ///< How often it has come in. Each run has draws of its own.
};

} // namespace cuestack::playback
