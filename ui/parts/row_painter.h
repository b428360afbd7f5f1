#pragma once

#include "ui/parts/part_lane.h"

#include <QFont>

namespace cuestack {

/// Where the columns and the rows of the parts view are, in its viewport.
struct RowGeometry {
    static constexpr int nameLeft = 26; ///< Before it is the button that plays the row.

    int headingHeight = 0;
    int rowPixels = 1;
    int controlsLeft = 0;
    int waveLeft = 0; ///< The same as the lane's, if that shows the waves.
    int laneLeft = 0;
    int width = 0;
    double laneWidth = 0; ///< All of it, in view or not.
    int laneScroll = 0;
    std::size_t firstRow = 0;
    std::size_t endRow = 0; ///< After the last that is in view.

    int topOf(std::size_t row) const {
        return headingHeight + (static_cast<int>(row) - static_cast<int>(firstRow)) * rowPixels;
    }
    /// It may be past the last. Nothing in the heading.
    std::optional<std::size_t> rowAt(int y) const {
        return y < headingHeight ? std::nullopt : std::optional(firstRow + (y - headingHeight) / rowPixels);
    }
    double xInLane(double x) const { return x - laneLeft + laneScroll; }
};

struct RowPainter {
    const ShownParts& shown;
    const PartActivity& activity;
    const PartLane& lane;
    const RowGeometry& geometry;
    QFont font;
    bool hasFocus = false;

    static QFont smallFontOf(QFont font);
    /// What it is, where its title does not say: `4 clips`, `scatter ×3`.
    static QString noteOf(const PartRow& row);

    void paint(QPainter& painter) const;

private:
    void paintHeading(QPainter& painter) const;
    void paintName(QPainter& painter, const PartRow& row, const QRect& band) const;
    void paintInLane(QPainter& painter, const QRect& band, const std::function<void(const QRectF&)>& paint) const;
};

} // namespace cuestack
