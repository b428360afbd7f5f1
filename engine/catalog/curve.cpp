#include "engine/catalog/curve.h"

#include <algorithm>
#include <cmath>

namespace cuestack {

double valueAt(std::span<const Point> points, double x, Scale yScale) noexcept {
    const auto next = std::ranges::upper_bound(points, x, {}, &Point::x);
    if (next == points.begin()) return points.front().y;
    if (next == points.end()) return points.back().y;
    const Point& last = *std::prev(next);
    const double share = (x - last.x) / (next->x - last.x);
    return yScale == Scale::Linear ? std::lerp(last.y, next->y, share) : last.y * std::pow(next->y / last.y, share);
}

} // namespace cuestack
