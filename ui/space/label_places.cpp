#include "ui/space/label_places.h"

#include <algorithm>

namespace cuestack {

void LabelPlaces::addDot(QPointF centre) {
    keepClear({centre - QPointF(dotRadius_, dotRadius_), QSizeF(2 * dotRadius_, 2 * dotRadius_)});
}

std::optional<QRectF> LabelPlaces::take(QPointF dot, QSizeF size) {
    const double across = dotRadius_ + 3 + size.width() / 2;
    const double down = dotRadius_ + 1 + size.height() / 2;
    for (const QPointF offset : {QPointF(0, down), QPointF(across, 0), QPointF(-across, 0), QPointF(0, -down)}) {
        QRectF place({}, size);
        place.moveCenter(dot + offset);
        if (!bounds_.contains(place)) continue;
        if (std::ranges::any_of(taken_, [&](const QRectF& other) { return other.intersects(place); })) continue;
        return taken_.emplace_back(place);
    }
    return std::nullopt;
}

} // namespace cuestack
