#pragma once

#include "engine/mix/frames.h"

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace cuestack {

/// Fills a block at 48 kHz. Called on an audio thread, never on two at once.
using RenderCallback = std::function<void(std::span<StereoFrame>)>;

struct OutputStatus {
    enum class State {
        Opening,
        Device, ///< Sound reaches `device`.
        Silent, ///< Time runs on the null output; `problem` says why, unless silence was asked for.
    };

    State state = State::Opening;
    std::string device;
    std::string problem;
    double bufferMs = 0;
    std::vector<std::string> devices; ///< Every output, as last listed.

    bool operator==(const OutputStatus&) const = default;
};

struct OutputChoice {
    std::string device;  ///< A name from `OutputStatus::devices`; empty for the system's default.
    bool silent = false; ///< Opens no device.

    bool operator==(const OutputChoice&) const = default;
};

/// Plays through RtAudio, or keeps real time on a null output while there is no device.
/// Devices are listed, opened and closed on a thread of its own, so no call here waits for one.
class LiveOutput {
public:
    LiveOutput(RenderCallback render, OutputChoice choice);
    /// `render` is not called once this returns.
    ~LiveOutput();
    LiveOutput(const LiveOutput&) = delete;
    LiveOutput& operator=(const LiveOutput&) = delete;

    void choose(OutputChoice choice);
    /// Lists the devices again; `status` shows the result when it is there.
    void refreshDevices();
    OutputStatus status() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace cuestack
