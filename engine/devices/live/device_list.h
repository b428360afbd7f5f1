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

/// Those that are built in, then the registered ones. Asks no sound system, so it never blocks.
std::vector<OutputBackend> outputBackends();

/// For the whole process. Replaces one of the same name. Throws `DeviceError` for a built-in name.
void registerOutputBackend(const cuestack_backend& backend);

struct OutputDevice {
    std::string name; ///< What `OutputChoice::device` takes.
    int rateHz = 0;   ///< The rate that it would be opened at, as far as a listing can tell.
    int channels = 0; ///< 1 or 2.
    std::string id;   ///< The sound system's own lasting name for it, if it has one.

    bool operator==(const OutputDevice&) const = default;
};

/// The default first. None for an unknown back end. Blocks for as long as a sound server is frozen.
std::vector<OutputDevice> listOutputDevices(const std::string& backend);
/// With an empty name, the default. Null if there is none.
const OutputDevice* findDevice(const std::vector<OutputDevice>& devices, const std::string& name);

} // namespace cuestack
