#pragma once

#include <cuestack/cuestack.h>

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

/// Those that RtAudio was built with, then the registered ones. Asks no sound system, so it never blocks.
std::vector<OutputBackend> outputBackends();

/// For the whole process. Replaces one of the same name. Throws `DeviceError` for a name of RtAudio's.
void registerOutputBackend(const cuestack_backend& backend);

struct OutputDevice {
    std::string name; ///< What `OutputChoice::device` takes.
    int rateHz = 0;   ///< The rate that it would be opened at.
    int channels = 0; ///< 1 or 2.

    bool operator==(const OutputDevice&) const = default;
};

/// The default first. None for an unknown back end. Blocks for as long as a sound server is frozen.
std::vector<OutputDevice> listOutputDevices(const std::string& backend);

} // namespace cuestack
