#pragma once

#include "engine/devices/live/device_stream.h"

namespace cuestack {

/// One way to reach devices. Both calls block for as long as a sound server is frozen.
struct SoundSystem {
    OutputBackend names;
    /// The default first. Throws `DeviceError` if the system cannot be used at all.
    std::function<std::vector<OutputDevice>()> devices;
    /// Throws `std::runtime_error`.
    std::function<std::unique_ptr<DeviceStream>(const OutputDevice&, const StreamWish&)> open;
};

inline constexpr const char* noDeviceProblem = "No output device was found.";

// A build has these two from one of the folders linux, rtaudio and none.
std::vector<SoundSystem> builtInSystems();
/// The one to use now, when none is named. May block, and throws `DeviceError`.
SoundSystem automaticSystem();

/// A back end that the host program brought. Its word is checked before it is used.
SoundSystem hostSystem(const cuestack_backend& calls);

/// Gives each device whose name an earlier one has a name of its own.
void tellTwinsApart(std::vector<OutputDevice>& devices);

} // namespace cuestack
