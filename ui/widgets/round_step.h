#pragma once

#include <QString>

#include <cmath>

namespace cuestack {

/// The least of 1, 2 or 5 times a power of ten that is at least `least`, which is above 0.
inline double roundStep(double least) {
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least) return factor * power;
    return 10 * power;
}

/// To a multiple of a round step, and without the binary dust that multiplying leaves.
inline double roundedTo(double value, double step) {
    return QString::number(std::round(value / step) * step, 'g', 13).toDouble() + 0.0;
}

} // namespace cuestack
