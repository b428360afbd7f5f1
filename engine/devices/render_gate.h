#pragma once

#include "engine/devices/output_status.h"

#include <array>
#include <atomic>

namespace cuestack {

using OutputQuantum = std::array<StereoFrame, quantumFrames>;

/// Lets a device's thread and the null output's share one callback, without either waiting for the other, and times it.
class RenderGate {
public:
    explicit RenderGate(RenderCallback render) : render_(std::move(render)) {}

    /// Gives silence while another thread is inside, and once closed.
    void render(OutputQuantum& out) noexcept;
    /// Waits out the block under way, and lets go of the callback.
    void close();

    void countUnderrun() noexcept { ++underruns_; }
    /// All but the outages and reopens.
    OutputStatistics statistics() const;

private:
    RenderCallback render_;
    std::atomic<bool> taken_ = false;
    std::atomic<std::uint64_t> underruns_ = 0;
    // Written only from inside the gate.
    std::atomic<Frames> quanta_ = 0;
    std::atomic<double> meanMs_ = 0;
    std::atomic<double> recentMs_ = 0;
    std::atomic<double> worstMs_ = 0;
};

} // namespace cuestack
