#pragma once

#include <QFile>
#include <QRegularExpression>

#include <stdexcept>

namespace cuestack::bench {

/// The most that the process has held in memory at once.
inline double peakMemoryMb() {
    QFile status("/proc/self/status");
    if (!status.open(QIODevice::ReadOnly)) throw std::runtime_error("there is no /proc/self/status");
    return QRegularExpression(R"(VmHWM:\s*(\d+))").match(status.readAll()).captured(1).toDouble() * 1024 / 1e6;
}

} // namespace cuestack::bench
