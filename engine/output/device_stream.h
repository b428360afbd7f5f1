#pragma once

#include "engine/output/device_feed.h"
#include "engine/output/device_list.h"

namespace cuestack {

/// What a device was opened as.
struct OpenDevice {
    OutputDevice device;
    std::string backendLabel;
    OutputMs buffer{};
    double converterMs = 0;
    bool canBeListed = false; ///< Whether its back end lists devices truly, and without harm, while one plays.
};

/// An open device, playing from the gate. Making or destroying one blocks for as long as a sound server is frozen.
class DeviceStream {
public:
    DeviceStream() = default;
    virtual ~DeviceStream() = default;
    DeviceStream(const DeviceStream&) = delete;
    DeviceStream& operator=(const DeviceStream&) = delete;

    OpenDevice opened;
};

// These throw `DeviceError`.
/// Through whichever back end the choice names.
std::unique_ptr<DeviceStream> openDeviceStream(const OutputChoice& choice, RenderGate& gate, DeviceHealth& health);
std::unique_ptr<DeviceStream> openRtAudioDevice(const OutputChoice& choice, RenderGate& gate, DeviceHealth& health);
/// With an empty name, the first.
std::size_t indexOfDevice(const std::vector<OutputDevice>& devices, const std::string& name);

} // namespace cuestack
