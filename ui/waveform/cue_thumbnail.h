#pragma once

#include "models/workspace/workspace.h"

class QColor;
class QPainter;
class QRect;

namespace cuestack {

/// A cue's first clip, or the mix of its parts. It draws what is known and asks for the rest: repaint on
/// `PeakStore::ready` and `AudioMonitor::changed`.
void paintCueThumbnail(QPainter& painter, const QRect& area, Workspace& workspace, CueId id, const QColor& color);

} // namespace cuestack
