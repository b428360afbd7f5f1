#pragma once

#include <span>

namespace cuestack {

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

enum class Scale : bool { Linear, Logarithmic };

/// Straight lines between points of rising x, with both ends held. There is at least one point.
/// Where two points share an x, the later one holds from there on.
double valueAt(std::span<const Point> points, double x, Scale yScale = Scale::Linear) noexcept;

} // namespace cuestack
