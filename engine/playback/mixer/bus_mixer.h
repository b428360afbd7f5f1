#pragma once

#include "engine/playback/api/engine.h"
#include "engine/playback/shared/bus_state.h"

namespace cuestack::playback {

/// Sums the bus tree. It visits only the buses that something was mixed into.
class BusMixer {
public:
    /// With a `probed` bus, what leaves that one is given instead of the output.
    explicit BusMixer(std::optional<BusId> probed) : probed_(probed) {}

    /// The block to mix this quantum's sound into.
    StereoBlock& input(BusState& bus) noexcept {
        if (!bus.isActive) activate(bus);
        return bus.block;
    }

    /// Passes the frames before this one up the tree. The voices must have been mixed that far.
    void mixUntil(Frames frame) noexcept;
    /// Writes the quantum that ends at `end`, and begins the next.
    void finishQuantum(Frames end, StereoFrame* out) noexcept;
    /// Appends the buses that sounded since the last call or are held down now, as far as `levels` has capacity.
    void takeLevels(const MixPlan& plan, Frames now, std::vector<EngineStatus::BusLevel>& levels) noexcept;

private:
    void activate(BusState& bus) noexcept;
    void pass(BusState& bus, Frames until) noexcept;
    void passInFull(BusState& bus, Frames until) noexcept;
    void meter(BusState& bus) noexcept;
    void listAsMetered(BusState& bus) noexcept;

    StereoBlock output_;
    StereoBlock probedOutput_;
    std::optional<BusId> probed_;
    BusState* active_ = nullptr; ///< Each comes before its parent and the buses that it sends to.
    BusState* metered_ = nullptr;
    BusState* ringing_ = nullptr; ///< Their effects go on sounding in this quantum, whether or not a voice feeds them.
    Frames mixedUntil_ = 0;
};

} // namespace cuestack::playback
