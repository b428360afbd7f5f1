#pragma once

#include "engine/scenario/logged_sounds.h"
#include "models/scenarios/replay/play_log.h"

#include <QString>

namespace cuestack {

/// What follows "because" for a setback in this log: the rule, and the plays that held the places.
QString causeText(const Decision& logged, const PlayLog& log, const Catalog& catalog, LoggedSounds& sounds);

} // namespace cuestack
