#pragma once

#include <QRectF>

#include <optional>
#include <vector>

namespace cuestack {

/// Finds room for labels beside their dots, first come first served, so that none covers another or a dot.
class LabelPlaces {
public:
    LabelPlaces(QRectF bounds, double dotRadius) : bounds_(bounds), dotRadius_(dotRadius) {}

    void keepClear(QRectF area) { taken_.push_back(area); }
    void addDot(QPointF centre);
    /// Below the dot if it can, or else on another side. Nothing when there is no room.
    std::optional<QRectF> take(QPointF dot, QSizeF size);

private:
    QRectF bounds_;
    double dotRadius_;
    std::vector<QRectF> taken_;
};

} // namespace cuestack
