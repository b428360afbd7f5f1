#pragma once

#include "engine/devices/live_statistics.h"
#include "engine/devices/output_timing.h"

#include <optional>

namespace cuestack {

/// What moves a game's time while the game does not render: threads, or the game's own calls of `pump`. It works
/// through a `StandIn`. For one thread at a time.
class OutputDriver {
public:
    OutputDriver() = default;
    virtual ~OutputDriver() = default;
    OutputDriver(const OutputDriver&) = delete;
    OutputDriver& operator=(const OutputDriver&) = delete;

    /// With nothing, it leaves the output to the game, and only stands in for it.
    virtual void choose(const std::optional<OutputChoice>& choice) = 0;
    virtual void pump(OutputClock::time_point /*now*/) {}
    /// Nothing while the output is the game's.
    virtual std::optional<LiveStatistics> statistics() const = 0;
};

} // namespace cuestack
