#pragma once

#include "models/scenarios/replay/lane_history.h"

#include <QStringList>

namespace cuestack {

/// Such as "was dropped at 3.204 s".
QString clauseOn(const Decision& decision);
/// The reason or, for an event that needs none, what it means. Empty when there is nothing to add.
QString whyOf(const Decision& decision);
/// Such as "sword was dropped at 3.204 s. The stack was at its limit."
QString sentenceOn(const LaneHistory::Mark& mark);
QString sentenceOn(const LaneHistory::Thump& thump);

/// A lane's cue names in ever shorter forms, none of which another name shares: fs_grass_run, grass_run, gra_run,
/// g_r.
std::map<std::string, QStringList> shortNamesIn(const LaneHistory::Lane& lane);

} // namespace cuestack
