#pragma once

#include "engine/devices/device_feed.h"
#include "engine/devices/live/device_list.h"

#include <memory>

namespace cuestack {

/// What a device was opened as.
struct OpenDevice {
    OutputDevice device;
    std::string backendLabel;
    double converterMs = 0;
    bool canBeListed = false; ///< Whether its back end lists devices truly, and without harm, while one plays.
};

/// An open device, playing from the gate. Making or destroying one may block for ever.
class DeviceStream {
public:
    DeviceStream() = default;
    virtual ~DeviceStream() = default;
    DeviceStream(const DeviceStream&) = delete;
    DeviceStream& operator=(const DeviceStream&) = delete;

    OpenDevice opened;
};

/// What a stream is opened with. The gate and the health outlive it.
struct StreamWish {
    int bufferMs = OutputChoice::defaultBufferMs;
    RenderGate& gate;
    DeviceHealth& health;

    /// Rounded down, so that the latency is no more than was asked for.
    unsigned quantaAt(int rateHz) const { return static_cast<unsigned>(bufferMs * rateHz / (1000 * quantumFrames)); }
};

/// Through whichever back end the choice names. Throws `DeviceError`.
std::unique_ptr<DeviceStream> openDeviceStream(const OutputChoice& choice, RenderGate& gate, DeviceHealth& health);

} // namespace cuestack
