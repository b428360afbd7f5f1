#pragma once

#include "models/base/progress.h"
#include "models/scenarios/replay/play_log.h"
#include "models/scenarios/replay/replay.h"

namespace cuestack {

/// One play's decisions, in order. Empty when the scenario has no such play.
using PlayHistory = std::vector<Decision>;

/// Replays the scenario, with no mixing, until the play has closed. Throws `ScenarioError`.
PlayHistory historyOf(const PlayKey& play, const Replay& replay, MediaCache& media, const Progress& progress);

} // namespace cuestack
