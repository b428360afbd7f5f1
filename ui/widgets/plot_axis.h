#pragma once

#include <vector>

namespace cuestack {

/// Maps a range of values onto a stretch of pixels.
struct PlotAxis {
    double low = 0;
    double high = 1;
    bool isLogarithmic = false;
    double lowPixel = 0;
    double highPixel = 1;

    double pixelOf(double value) const;
    /// Rounded to about what a pixel is worth, and not held to the range.
    double valueAt(double pixel) const;
    /// Round values within the range, at least this far apart.
    std::vector<double> ticks(double leastPixels) const;
};

} // namespace cuestack
