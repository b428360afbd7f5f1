#pragma once

#include <algorithm>
#include <chrono>

// The output's rules about time. None reads a clock.
namespace cuestack {

using OutputClock = std::chrono::steady_clock;
using OutputMs = std::chrono::duration<double, std::milli>;

/// The wait before the next try at opening a device, after this many have failed.
constexpr std::chrono::milliseconds retryDelayAfter(int failures) {
    constexpr std::chrono::milliseconds first(100);
    constexpr std::chrono::milliseconds longest(2000);
    return std::min(first * (1 << std::clamp(failures, 0, 16)), longest);
}

/// Tells a frozen device from a slow one. It counts looks, not time, so that a stopped process sees no stall.
class StallWatch {
public:
    static constexpr std::chrono::milliseconds lookPeriod{10};
    /// A wireless headset can take this long to wake.
    static constexpr OutputMs wakingPatience{2000};
    /// On top of the buffer, once the device is running.
    static constexpr OutputMs runningPatience{250};

    explicit StallWatch(OutputMs buffer) : buffer_(buffer) {}

    /// Whether a device that has taken this much is playing it: one that sleeps still lets its buffer be filled.
    static bool isRunning(OutputMs taken, OutputMs buffer) { return taken > 2 * buffer + OutputMs(100); }

    /// `taken` is all the sound that the device has taken. `sinceLastLook` includes any time suspended.
    bool looksStalled(OutputMs taken, OutputMs sinceLastLook) {
        if (sinceLastLook > std::chrono::seconds(1)) {
            takenAtWake_ = taken;
            idle_ = {};
        }
        idle_ = taken == taken_ ? idle_ + lookPeriod : OutputMs();
        taken_ = taken;
        return idle_ >= buffer_ + (isRunning(taken - takenAtWake_, buffer_) ? runningPatience : wakingPatience);
    }

private:
    OutputMs buffer_;
    OutputMs taken_{};
    OutputMs takenAtWake_{};
    OutputMs idle_{};
};

/// Finds underruns from when blocks are handed over, since RtAudio reports none on PulseAudio. It keeps the most that
/// the device can still hold, so it may miss a near thing but does not invent one.
class UnderrunMeter {
public:
    explicit UnderrunMeter(OutputMs buffer) : buffer_(buffer), held_(buffer) {}

    bool ranDry(OutputMs sinceLastBlock, OutputMs block) noexcept {
        // A device's clock may be a little slower than ours.
        constexpr double clockTolerance = 1.01;
        const bool isDry = sinceLastBlock > held_;
        held_ = isDry ? buffer_ : std::min(held_ - sinceLastBlock + block * clockTolerance, buffer_);
        return isDry;
    }

private:
    OutputMs buffer_;
    OutputMs held_;
};

} // namespace cuestack
