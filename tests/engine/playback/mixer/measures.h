#pragma once

#include "tests/support/rig.h"

#include <numeric>

namespace cuestack::test {

inline double factorOf(double db) {
    return std::pow(10.0, db / 20);
}

/// The mean power of the frames [first, until), in dB.
inline double powerDb(const Samples& samples, Frames first, Frames until) {
    const auto begin = samples.begin() + first;
    const double sum = std::inner_product(begin, samples.begin() + until, begin, 0.0);
    return 10 * std::log10(sum / static_cast<double>(until - first));
}

} // namespace cuestack::test

#define COMPARE_WITHIN(actual, expected, tolerance)                                                                    \
    do {                                                                                                               \
        const double measured = (actual);                                                                              \
        const double wanted = (expected);                                                                              \
        QVERIFY2(std::abs(measured - wanted) <= (tolerance),                                                           \
                 qPrintable(QString(#actual " is %1, not %2").arg(measured).arg(wanted)));                             \
    } while (false)
