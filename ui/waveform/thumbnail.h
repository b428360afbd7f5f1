#pragma once

#include "engine/catalog/records.h"
#include "models/audio/peaks/peak_store.h"

class QColor;
class QPainter;
class QRect;

namespace cuestack {

/// A whole file's shape, scaled to fill the height, and fainter outside `cuts`, which may be null. It draws what is
/// known and asks for the rest: repaint on `PeakStore::ready`. A file that cannot be read gets a dotted line.
void paintThumbnail(QPainter& painter, const QRect& area, PeakStore& store, const std::filesystem::path& file,
                    const Clip* cuts, const QColor& color);
void paintThumbnail(QPainter& painter, const QRect& area, const Peaks& peaks, const Clip* cuts, const QColor& color);

} // namespace cuestack
