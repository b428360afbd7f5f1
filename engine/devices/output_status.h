#pragma once

#include "engine/base/frames.h"

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

// Where the mix goes. This folder needs no thread or library; Devices.cmake says which of those below it a build has.
namespace cuestack {

/// Fills a block at 48 kHz. Called on an audio thread, never on two at once.
using RenderCallback = std::function<void(std::span<StereoFrame>)>;
/// Given true when a device that was playing is lost, before the null output renders in its place, and false when a
/// device takes sound again or silence is chosen. Called from any thread: it should only set a flag.
using OutageCallback = std::function<void(bool isLost)>;

struct OutputChoice {
    static constexpr int shortestBufferMs = 5;
    static constexpr int longestBufferMs = 500;
    /// Seven blocks at 48 kHz. With four, a busy machine drops out.
    static constexpr int defaultBufferMs = 20;

    std::string device;  ///< A name from `OutputStatus::devices`; empty for the system's default.
    bool silent = false; ///< Opens no device.
    std::string backend; ///< A name from `outputBackends`; empty for automatic.
    int bufferMs = defaultBufferMs;

    bool operator==(const OutputChoice&) const = default;
};

struct OutputStatus {
    enum class State {
        Opening,
        Device, ///< Sound reaches `device`.
        Silent, ///< Time runs on the null output; `problem` says why, unless silence was asked for.
    };

    State state = State::Opening;
    bool isLost = false; ///< Silent, because `device` was playing and has gone or frozen.
    std::string device;
    std::string problem;
    std::string backend; ///< Its label.
    int rateHz = 0;
    double bufferMs = 0;
    double converterMs = 0;           ///< The most that rate conversion holds back; 0 at 48 kHz.
    std::vector<std::string> devices; ///< Every output of the chosen back end, as last listed.

    bool operator==(const OutputStatus&) const = default;
};

/// Since the output was made. Times are for one quantum, of which `quantumMs` is available.
struct OutputStatistics {
    static constexpr double quantumMs = 1000.0 * quantumFrames / outputRateHz;

    Frames frames = 0;         ///< For a device or the null output.
    double renderRecentMs = 0; ///< Over about a second.
    double renderMeanMs = 0;
    double renderWorstMs = 0;
    std::uint64_t underruns = 0;
    std::uint64_t outages = 0;
    std::uint64_t reopens = 0; ///< After an outage, or to follow a change of device or rate.
};

} // namespace cuestack
