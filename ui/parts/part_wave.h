#pragma once

#include "ui/parts/part_lane.h"

class QColor;

namespace cuestack {

/// The colour of a row's wave and marks: green while it plays, and faint while it is silenced.
QColor colorOfRow(const PartRow& row, const PartActivity& activity);

/// The waves of a typical play along an axis of seconds, each scaled to fill the height, with the row's playheads.
void paintPartWave(QPainter& painter, const QRectF& band, const PlotAxis& seconds, const PartRow& row,
                   const ShownParts& shown, const PartActivity& activity);

/// A tick and a label at each round value.
void paintAxisTicks(QPainter& painter, const QRectF& band, const PlotAxis& axis,
                    const std::function<QString(double)>& labelOf);
/// Text on a patch of the background, so that it can be read over a wave. Its left edge is at `x`.
void paintTag(QPainter& painter, double x, const QRectF& band, const QString& text);

} // namespace cuestack
