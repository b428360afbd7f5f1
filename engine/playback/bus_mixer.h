#pragma once

#include "engine/playback/engine.h"
#include "engine/playback/glide.h"

namespace cuestack::playback {

/// The controller makes one for each bus and keeps it while the engine lives. From then on it is the audio thread's.
struct BusState {
    StereoBlock block;
    BusId id{};
    BusState* parent = nullptr; ///< Null for the master.
    bool isHeard = true;        ///< False when a solo elsewhere silences the plays that go straight to it.
    double gainDb = 0;
    bool mute = false;
    Glide gain;

    bool isActive = false; ///< Its block holds sound of this quantum.
    BusState* nextActive = nullptr;
    StereoFrame loudestGain; ///< In this quantum.
    bool isMetered = false;
    BusState* nextMetered = nullptr;
    StereoFrame peak;

    StereoFrame targetGain() const noexcept {
        const float level = mute ? 0 : gainFromDb(gainDb);
        return {level, level};
    }
};

/// Sums the bus tree. It visits only the buses that something was mixed into.
class BusMixer {
public:
    /// The block to mix this quantum's sound into.
    StereoBlock& input(BusState& bus) noexcept {
        if (!bus.isActive) activate(bus);
        return bus.block;
    }

    /// Passes the frames before this one up the tree. The voices must have been mixed that far.
    void mixUntil(Frames frame) noexcept;
    /// Writes the quantum that ends at `end`, and begins the next.
    void finishQuantum(Frames end, StereoFrame* out) noexcept;
    /// Appends the buses that sounded since the last call, as far as `levels` has capacity.
    void takeLevels(std::vector<EngineStatus::BusLevel>& levels) noexcept;

private:
    void activate(BusState& bus) noexcept;
    void meter(BusState& bus) noexcept;

    StereoBlock output_;
    BusState* active_ = nullptr; ///< Children come before their parents.
    BusState* metered_ = nullptr;
    Frames mixedUntil_ = 0;
};

} // namespace cuestack::playback
