#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace cuestack {

class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct OutputBackend {
    std::string name; ///< What `OutputChoice::backend` takes, such as "pulse".
    std::string label;
};

/// Those that RtAudio was built with. Asks no sound system, so it never blocks.
std::vector<OutputBackend> outputBackends();

struct OutputDevice {
    std::string name; ///< What `OutputChoice::device` takes.
    int rateHz = 0;   ///< The rate that it would be opened at.
    int channels = 0; ///< 1 or 2.

    bool operator==(const OutputDevice&) const = default;
};

/// The default first. None for an unknown back end. Blocks for as long as a sound server is frozen.
std::vector<OutputDevice> listOutputDevices(const std::string& backend);

} // namespace cuestack
