#pragma once

#include "models/audio/peaks/peaks.h"

#include <QPainter>

namespace cuestack {

/// The colour of what does not play.
inline QColor fainter(QColor color, float opacity = 0.3F) {
    color.setAlphaF(color.alphaF() * opacity);
    return color;
}

/// Fills the columns of a wave, each one pixel of the screen wide whatever its scale. Full scale fills the lane.
class Columns {
public:
    Columns(QPainter& painter, const QRectF& lane)
        : painter_(painter), lane_(lane), scale_(painter.device()->devicePixelRatioF()) {}

    int count() const { return static_cast<int>(lane_.width() * scale_); }
    /// The column under an x of the painter's, held to the lane.
    int at(double x) const { return std::clamp(static_cast<int>((x - lane_.left()) * scale_), 0, count()); }

    void fill(int column, Extent extent, const QColor& color) const {
        const auto row = [this](float sample) {
            return (lane_.center().y() - std::clamp(sample, -1.0F, 1.0F) * lane_.height() / 2) * scale_;
        };
        const double top = std::floor(row(extent.high));
        const double rows = std::max(1.0, std::ceil(row(extent.low)) - top);
        painter_.fillRect(QRectF(lane_.left() + column / scale_, top / scale_, 1 / scale_, rows / scale_), color);
    }

private:
    QPainter& painter_;
    QRectF lane_;
    double scale_;
};

} // namespace cuestack
