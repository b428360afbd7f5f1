#pragma once

#include "models/scenarios/replay/lane_history.h"

#include <QStringList>

namespace cuestack {

/// Such as "sword was dropped at 3.204 s. The stack was at its limit." Then the latest of its asides.
QString sentenceOn(const LaneHistory::Mark& mark, std::span<const Decision> asides = {});
QString sentenceOn(const LaneHistory::Thump& thump);

/// A lane's cue names in ever shorter forms, none of which another name shares: fs_grass_run, grass_run, gra_run,
/// g_r.
std::map<std::string, QStringList> shortNamesIn(const LaneHistory::Lane& lane);

} // namespace cuestack
