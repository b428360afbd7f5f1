#pragma once

#include "engine/catalog/queries/beat_grid.h"
#include "ui/waveform/time_axis.h"

#include <QString>

#include <vector>

class QPainter;
class QRectF;

namespace cuestack {

enum class RulerUnit { Time, Frames };

/// "1:05.250", with hours in front when there are any.
QString timeText(double seconds, int decimals = 3);
QString positionText(Frames frame, int rateHz, RulerUnit unit);

struct RulerTick {
    double frame = 0;
    QString label;
};

/// At round numbers that are at least `gap` pixels apart.
std::vector<RulerTick> rulerTicks(const TimeAxis& axis, int rateHz, RulerUnit unit, double gap);
/// Bars from 1, as "5", and where there is room their beats, as "5.2".
std::vector<RulerTick> barTicks(const TimeAxis& axis, const BeatGrid& grid, double gap);
void paintRuler(QPainter& painter, const QRectF& band, const TimeAxis& axis, const std::vector<RulerTick>& ticks);

} // namespace cuestack
