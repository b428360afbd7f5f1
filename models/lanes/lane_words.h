#pragma once

#include "models/lanes/lane_history.h"

#include <QString>

namespace cuestack {

/// Such as "was dropped at 3.204 s".
QString clauseOn(const Decision& decision);
/// The reason or, for an event that needs none, what it means. Empty when there is nothing to add.
QString whyOf(Event event, Reason reason);
/// Such as "sword was dropped at 3.204 s. The stack was at its limit."
QString sentenceOn(const LaneHistory::Mark& mark);
QString sentenceOn(const LaneHistory::Thump& thump);

} // namespace cuestack
