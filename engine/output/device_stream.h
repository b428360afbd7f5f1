#pragma once

#include "engine/output/render_gate.h"

#include <stdexcept>

// Everything that touches RtAudio. Any call here, a destructor too, blocks for as long as a sound server is frozen.
namespace cuestack {

class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What a device's thread shows of itself.
struct DeviceHealth {
    std::atomic<std::uint64_t> blocks = 0;
    std::atomic<bool> lost = false; ///< While set, the stream idles and leaves the callback alone.
};

/// The names that `OutputChoice::device` takes, the default first.
std::vector<std::string> listOutputDevices();

/// An open device, playing from the gate.
class DeviceStream {
public:
    /// An empty name is the system's default. Throws `DeviceError`.
    DeviceStream(const std::string& name, RenderGate& gate, DeviceHealth& health);
    ~DeviceStream();
    DeviceStream(const DeviceStream&) = delete;
    DeviceStream& operator=(const DeviceStream&) = delete;

    const std::string& name() const;
    double bufferMs() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cuestack
