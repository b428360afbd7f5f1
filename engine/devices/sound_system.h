#pragma once

#include "engine/devices/device_stream.h"

namespace cuestack {

/// One way to reach devices. Both calls block for as long as a sound server is frozen.
struct SoundSystem {
    OutputBackend names;
    /// The default first.
    std::function<std::vector<OutputDevice>()> devices;
    /// Throws `std::runtime_error`.
    std::function<std::unique_ptr<DeviceStream>(const OutputDevice&, const StreamWish&)> open;
};

// RtAudio's own way to these two servers can end the process: when PulseAudio has no sink, and when JACK stops.
SoundSystem pulseSystem();
SoundSystem jackSystem();

std::vector<SoundSystem> rtAudioSystems();
/// Whichever of them RtAudio finds a device on.
SoundSystem anyRtAudioSystem();

/// A back end that the host program brought. Its word is checked before it is used.
SoundSystem hostSystem(const cuestack_backend& calls);

/// Gives each device whose name an earlier one has a name of its own.
void tellTwinsApart(std::vector<OutputDevice>& devices);

} // namespace cuestack
