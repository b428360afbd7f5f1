#pragma once

#include "engine/devices/output_status.h"

namespace cuestack {

struct EngineStatus;

/// One live figure. The statistics file, `play --stats` and the editor all loop over these.
struct Statistic {
    const char* group;
    const char* key; ///< In the statistics file; fixed once shipped.
    const char* label;
    const char* unit;
    int decimals;
    double value;
    const char* help;

    /// Such as "21.3 ms".
    std::string text() const;
};

struct LiveStatistics {
    OutputStatus device;
    OutputStatistics output;
    Frames limiterDelayFrames = 0;     ///< The master bus's.
    std::uint64_t droppedLogLines = 0; ///< By log files.

    /// From rendering a frame to handing it to the sound system's own output. 0 with no device.
    double latencyMs() const;
    /// Always the same figures, in the same order.
    std::vector<Statistic> figures(const EngineStatus& engine) const;
};

/// One JSON object, with no line break.
std::string toJsonLine(const std::vector<Statistic>& figures);

} // namespace cuestack
