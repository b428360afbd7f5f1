#pragma once

#include "engine/devices/output_status.h"

#include <memory>
#include <thread>

namespace cuestack {

struct OutputHub;

/// Plays through a back end, or keeps real time on a null output while there is no device.
/// Devices are listed, opened and closed on a thread of their own, so no call here waits for one.
class LiveOutput {
public:
    LiveOutput(RenderCallback render, OutputChoice choice, OutageCallback onOutage = {});
    /// Neither callback is called once this returns. A device that is slow to close is left to do so by itself.
    ~LiveOutput();
    LiveOutput(const LiveOutput&) = delete;
    LiveOutput& operator=(const LiveOutput&) = delete;

    void choose(OutputChoice choice);
    /// Lists the devices again; `status` shows the result when it is there.
    void refreshDevices();
    OutputStatus status() const;
    OutputStatistics statistics() const;

private:
    std::shared_ptr<OutputHub> hub_;
    std::thread clockThread_;
};

} // namespace cuestack
