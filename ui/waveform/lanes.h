#pragma once

#include "models/workspace/shown_clip.h"
#include "ui/waveform/time_axis.h"

class QPainter;
class QRectF;

namespace cuestack {

/// A lane for each channel, with what the cuts and fades take away drawn fainter. `magnification` scales the samples.
void paintLanes(QPainter& painter, const QRectF& area, const TimeAxis& axis, ShownClip& shown, float magnification);

/// What makes the loudest sample fill its lane.
float fittingMagnification(const Peaks& peaks);

} // namespace cuestack
