#pragma once

#include "engine/devices/output_timing.h"
#include "engine/devices/render_gate.h"

namespace cuestack {

/// Keeps real time where there is no device, by rendering sound that nobody hears. It reads no clock.
class NullOutput {
public:
    void startAt(OutputClock::time_point time) { renderedUntil_ = time; }

    /// Skips what a gap between looks had beyond `longestCatchUp`.
    void forgiveGap(OutputClock::time_point lastLook, OutputClock::time_point now) {
        if (now - lastLook > longestCatchUp) renderedUntil_ = std::max(renderedUntil_, now - longestCatchUp);
    }

    /// The quanta that are due, for the caller to hand to `render`.
    std::int64_t takeDue(OutputClock::time_point now) {
        using QuantumTime = std::chrono::duration<std::int64_t, std::ratio<quantumFrames, outputRateHz>>;
        const auto due = std::chrono::floor<QuantumTime>(now - renderedUntil_);
        renderedUntil_ += std::chrono::round<OutputClock::duration>(due);
        return due.count();
    }

    static void render(RenderGate& gate, std::int64_t quanta) {
        for (OutputQuantum unheard; quanta > 0; --quanta) gate.render(unheard);
    }

private:
    OutputClock::time_point renderedUntil_;
};

} // namespace cuestack
