#pragma once

#include <algorithm>
#include <chrono>

// The output's rules about time. None reads a clock.
namespace cuestack {

using OutputClock = std::chrono::steady_clock;
using OutputMs = std::chrono::duration<double, std::milli>;

/// How far a device's clock may be from ours.
inline constexpr double clockTolerance = 1.01;

/// After a longer gap between looks, such as a suspend, time carries on from where it was.
inline constexpr std::chrono::milliseconds longestCatchUp(500);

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

    /// Whether a device that has taken this much is playing it: one that sleeps still lets its buffer be filled.
    static bool isRunning(OutputMs taken, OutputMs buffer) { return taken > 2 * buffer + OutputMs(100); }

    /// `taken` is all the sound that the device has taken. `sinceLastLook` includes any time suspended.
    bool looksStalled(OutputMs taken, OutputMs buffer, OutputMs sinceLastLook) {
        if (sinceLastLook > std::chrono::seconds(1)) {
            takenAtWake_ = taken;
            idle_ = {};
        }
        idle_ = taken == taken_ ? idle_ + lookPeriod : OutputMs();
        taken_ = taken;
        return idle_ >= buffer + (isRunning(taken - takenAtWake_, buffer) ? runningPatience : wakingPatience);
    }

private:
    OutputMs taken_{};
    OutputMs takenAtWake_{};
    OutputMs idle_{};
};

/// Finds underruns from when blocks are handed over, for a back end that reports none. A device that comes later than
/// its buffer allows either ran dry, and stays behind the clock for good, or holds more than it said, and catches up.
/// So it may miss a brief underrun, but does not invent one.
class UnderrunMeter {
public:
    /// How long a late device has to catch up.
    static constexpr OutputMs grace{100};

    explicit UnderrunMeter(OutputMs buffer) : buffer_(buffer) {}

    /// The most that the device has been seen to hold, and at least what it said.
    OutputMs buffer() const { return buffer_; }

    void holdsAtLeast(OutputMs buffer) noexcept { buffer_ = std::max(buffer_, buffer); }

    bool ranDry(OutputMs sinceLastBlock, OutputMs block, bool isReported = false) noexcept {
        holdsAtLeast(block);
        if (furthestBehind_ > buffer_) graceSpent_ += sinceLastBlock;
        behind_ += sinceLastBlock;
        furthestBehind_ = std::max(furthestBehind_, behind_);
        behind_ = std::max(behind_ - block * clockTolerance, OutputMs());

        const bool isDry = isReported || graceSpent_ > grace;
        if (!isDry && behind_ > OutputMs()) return false;
        if (!isDry) holdsAtLeast(furthestBehind_);
        behind_ = furthestBehind_ = graceSpent_ = {};
        return isDry;
    }

private:
    OutputMs buffer_;
    OutputMs behind_{};
    OutputMs furthestBehind_{}; ///< Since it was last level with the clock.
    OutputMs graceSpent_{};
};

} // namespace cuestack
