#pragma once

#include "engine/devices/null_output.h"
#include "engine/devices/output_driver.h"
#include "engine/devices/stand_in.h"

namespace cuestack {

/// Keeps time with no thread, and so with no device: any choice is silence. It reads no clock, and its time starts at
/// the first `pump`.
class PumpedOutput final : public OutputDriver {
public:
    explicit PumpedOutput(StandIn& standIn);

    void choose(const std::optional<OutputChoice>& choice) override;
    void pump(OutputClock::time_point now) override;
    std::optional<LiveStatistics> statistics() const override;

private:
    StandIn& standIn_;
    RenderGate gate_;
    NullOutput nullOutput_;
    bool isSilent_ = false;
    std::optional<OutputClock::time_point> lastPump_;
};

} // namespace cuestack
