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
    /// Throws `DeviceError`.
    DeviceStream(const OutputChoice& choice, RenderGate& gate, DeviceHealth& health);
    ~DeviceStream();
    DeviceStream(const DeviceStream&) = delete;
    DeviceStream& operator=(const DeviceStream&) = delete;

    const OpenDevice& opened() const { return opened_; }

private:
    struct State;
    std::unique_ptr<State> state_;
    OpenDevice opened_;
};

} // namespace cuestack
