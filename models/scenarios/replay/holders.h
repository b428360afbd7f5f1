#pragma once

#include "models/scenarios/replay/play_log.h"

namespace cuestack {

/// The other plays that stood in the way of a setback, each by its first decision, oldest first.
std::vector<const Decision*> holdersOf(const Decision& logged, const PlayLog& log);
/// For a play that expired, what it had been waiting for. Otherwise the decision's own reason.
Reason reasonBehind(const Decision& logged, const PlayLog& log);

} // namespace cuestack
