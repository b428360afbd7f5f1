#pragma once

#include "engine/mix/lowpass.h"
#include "engine/playback/engine.h"
#include "engine/playback/glide.h"
#include "engine/playback/shaping.h"

namespace cuestack::playback {

/// The controller makes one for each bus and keeps it while the engine lives. From then on it is the audio thread's.
struct BusState {
    StereoBlock block;
    BusId id{};
    BusState* parent = nullptr; ///< Null for the master.
    bool isHeard = true;        ///< False when a solo elsewhere silences the plays that go straight to it.
    double gainDb = 0;
    bool mute = false;
    bool isPaused = false;
    std::span<const BoundCurve> curves; ///< Part of the routes in force.
    Shaping shaping;                    ///< What they make of the parameters now.
    Glide gain;
    Lowpass lowpass;

    bool isActive = false; ///< Its block holds sound of this quantum.
    Frames soundedUntil = -quantumFrames;
    BusState* nextActive = nullptr;
    StereoFrame loudestGain; ///< In this quantum.
    bool isMetered = false;
    BusState* nextMetered = nullptr;
    StereoFrame peak;
    BusState* nextRinging = nullptr;

    float level = 1; ///< Of its gain, mute and curves.

    /// Heads for what its settings now ask. A level that is set before the output starts has nothing to glide from.
    void follow(Frames now) noexcept;
    bool feeds(const BusState& bus) const noexcept { return this == &bus || (parent && parent->feeds(bus)); }
    // These count it and every bus on its way out.
    float levelToOutput() const noexcept { return level * (parent ? parent->levelToOutput() : 1); }
    double pitchToOutputSt() const noexcept { return shaping.pitchSt + (parent ? parent->pitchToOutputSt() : 0); }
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
    BusState* ringing_ = nullptr; ///< Their filters go on sounding in this quantum, whether or not a voice feeds them.
    Frames mixedUntil_ = 0;
};

} // namespace cuestack::playback
