#pragma once

#include "engine/devices/output_timing.h"
#include "engine/devices/render_gate.h"

namespace cuestack {

/// Keeps a game's time while nobody takes its sound, and tells the engine that this is an outage. Otherwise all that
/// the game asked for in a pause would start together at its end. It reads no clock.
class StandIn {
public:
    /// A host that runs further ahead than this is skipping sound, not queueing it.
    static constexpr OutputMs longestQueue{10'000};
    /// A lead that the host has kept for one or two of these while it went on pulling was skipped too.
    static constexpr OutputMs burstMemory{2000};

    /// Both callbacks are called by whichever thread renders, and never by two at once.
    StandIn(RenderCallback render, OutageCallback onOutage)
        : render_(std::move(render)), onOutage_(std::move(onOutage)) {}

    /// For the host's or a device's thread, with no heap, locks or files. Ends an outage.
    void pull(std::span<StereoFrame> out) noexcept;
    /// While a device is known to be lost, pulls get silence, and `look` stands in without waiting.
    void setDeviceLost(bool isLost) noexcept { isDeviceLost_ = isLost; }
    /// Until this or the first pull, time is held: nothing can pile up, and a scenario is heard from its start.
    void noteCommand() noexcept { hasBegun_ = true; }

    /// From one thread, which meant to wait `period` since its last look.
    void look(OutputMs sinceLastLook, OutputMs period = StallWatch::lookPeriod) noexcept;
    std::uint64_t outages() const { return outages_; }

private:
    /// False, with nothing done, while the other thread renders.
    bool render(std::span<StereoFrame> out, bool isOutage) noexcept;

    RenderCallback render_;
    OutageCallback onOutage_;
    std::atomic<bool> isRendering_ = false;
    std::atomic<Frames> pulledFrames_ = 0;
    std::atomic<bool> isDeviceLost_ = false;
    std::atomic<bool> hasBegun_ = false;
    std::atomic<std::uint64_t> outages_ = 0;
    bool isOutage_ = false; ///< The rendering thread's.

    // The looking thread's.
    Frames seenFrames_ = 0;
    OutputMs queued_{};       ///< Pulled, and not yet played if it plays in real time.
    OutputMs queuedLately_{}; ///< The same, had the queue been empty `lately_` ago.
    OutputMs lately_{};
    OutputMs owed_{}; ///< Since the queue ran out, and not yet rendered.
    OutputMs idle_{}; ///< Counted in looks, so that a stopped process sees no outage.
};

} // namespace cuestack
