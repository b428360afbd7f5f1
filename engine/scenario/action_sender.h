#pragma once

#include "engine/playback/api/engine.h"
#include "engine/scenario/scenario.h"

namespace cuestack {

struct Sent {
    Answer answer;
    bool isAccepted = true;        ///< False where the controller's call was.
    Reason refusal = Reason::None; ///< Why, for a change to a play.
};

// These word a refusal, and offer the nearest name.
std::string noSuchCue(Controller& engine, const std::string& cue);
std::string noOpenBankHas(Controller& engine, const std::string& cue);

/// Gives one step to an engine. A step with a label acts on each of `labelled`.
Sent sendAction(Controller& engine, const ScenarioStep::Action& action, When at,
                std::span<const PlayHandle> labelled = {});

} // namespace cuestack
