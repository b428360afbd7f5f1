#pragma once

#include <QFile>
#include <QRegularExpression>

#include <malloc.h>

#include <fstream>
#include <stdexcept>

namespace cuestack::bench {

/// The most that the process has held in memory at once.
inline double peakMemoryMb() {
    QFile status("/proc/self/status");
    if (!status.open(QIODevice::ReadOnly)) throw std::runtime_error("there is no /proc/self/status");
    return QRegularExpression(R"(VmHWM:\s*(\d+))").match(status.readAll()).captured(1).toDouble() * 1024 / 1e6;
}

/// Makes the peak start again from what the process now holds, and gives that.
inline double restartPeakMemoryMb() {
    malloc_trim(0);
    if (!(std::ofstream("/proc/self/clear_refs") << "5" << std::flush))
        throw std::runtime_error("cannot reset the peak");
    return peakMemoryMb();
}

} // namespace cuestack::bench
