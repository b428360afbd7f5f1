#pragma once

#include "engine/output/device_stream.h"

namespace cuestack {

/// A back end that the host program brought. Its word is checked before it is used.
class HostBackend {
public:
    explicit HostBackend(const cuestack_backend& calls)
        : names_{calls.name, calls.label ? calls.label : calls.name}, calls_(calls) {}

    const OutputBackend& names() const { return names_; }
    std::vector<OutputDevice> devices() const;
    /// Throws `DeviceError`.
    std::unique_ptr<DeviceStream> open(const OutputChoice& choice, RenderGate& gate, DeviceHealth& health) const;

private:
    OutputBackend names_;
    cuestack_backend calls_;
};

} // namespace cuestack
