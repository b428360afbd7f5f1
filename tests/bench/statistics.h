#pragma once

#include <algorithm>
#include <vector>

namespace cuestack::bench {

/// The value that this share of them is below: 1 gives the largest.
inline double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.at(std::min(values.size() - 1, static_cast<std::size_t>(share * static_cast<double>(values.size()))));
}

inline double median(std::vector<double> values) {
    return quantile(std::move(values), 0.5);
}

} // namespace cuestack::bench
