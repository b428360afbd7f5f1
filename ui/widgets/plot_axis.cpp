#include "ui/widgets/plot_axis.h"

#include "ui/widgets/round_step.h"

#include <algorithm>

namespace cuestack {

double PlotAxis::pixelOf(double value) const {
    const double share = isLogarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
    return std::lerp(lowPixel, highPixel, share);
}

double PlotAxis::valueAt(double pixel) const {
    const double share = (pixel - lowPixel) / (highPixel - lowPixel);
    if (!isLogarithmic)
        return roundedTo(std::lerp(low, high, share), roundStep((high - low) / std::abs(highPixel - lowPixel) / 2));
    const double value = low * std::pow(high / low, std::clamp(share, -1.0, 2.0));
    return roundedTo(value, roundStep(value / 200));
}

std::vector<double> PlotAxis::ticks(double leastPixels) const {
    std::vector<double> values;
    if (isLogarithmic) {
        for (int power = static_cast<int>(std::ceil(std::log10(low))); std::pow(10.0, power) <= high; ++power)
            values.push_back(std::pow(10.0, power));
        return values;
    }
    const double step = roundStep((high - low) * leastPixels / std::abs(highPixel - lowPixel));
    const double first = std::ceil(low / step - 1e-9);
    for (int count = 0; count < 100 && (first + count) * step <= high + step * 1e-9; ++count)
        values.push_back(roundedTo((first + count) * step, step));
    return values;
}

} // namespace cuestack
