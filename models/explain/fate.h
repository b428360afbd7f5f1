#pragma once

#include "models/explain/play_log.h"
#include "models/simulate/scene.h"

namespace cuestack {

/// One play's decisions, in order. Empty when the scene has no such play.
using Fate = std::vector<Decision>;

/// Replays the scene, with no mixing, until the play has closed. Throws `ScenarioError`.
Fate fateOf(const PlayKey& play, const Scene& scene, MediaCache& media, const KeepsGoing& keepsGoing);

} // namespace cuestack
