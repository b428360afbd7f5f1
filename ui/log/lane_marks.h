#pragma once

#include "models/scenarios/replay/lane_history.h"

#include <QPainter>

namespace cuestack {

/// Draws one play, wait or drop, with the first of `names` that fits.
void paintLaneMark(QPainter& painter, const QRectF& area, const LaneHistory::Mark& mark, const QStringList& names,
                   int gutterWidth);

} // namespace cuestack
