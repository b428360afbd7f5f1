#include "engine/output/device_list.h"

#include "engine/output/host_backend.h"
#include "engine/output/rtaudio_probe.h"

#include <map>

namespace cuestack {
namespace {

struct Registry {
    std::mutex mutex;
    std::map<std::string, HostBackend> backends;
};

Registry& registry() {
    // Never destroyed, since a keeper that hung may wake as the program ends.
    static Registry& all = *new Registry;
    return all;
}

std::optional<HostBackend> registered(const std::string& name) {
    const std::lock_guard lock(registry().mutex);
    const auto found = registry().backends.find(name);
    return found == registry().backends.end() ? std::nullopt : std::optional(found->second);
}

bool isOfRtAudio(const std::string& name) {
    const std::vector<OutputBackend> backends = rtAudioBackends();
    return name.empty() || std::ranges::find(backends, name, &OutputBackend::name) != backends.end();
}

} // namespace

std::vector<OutputBackend> outputBackends() {
    std::vector<OutputBackend> backends = rtAudioBackends();
    const std::lock_guard lock(registry().mutex);
    for (const auto& [name, backend] : registry().backends) backends.push_back(backend.names());
    return backends;
}

void registerOutputBackend(const cuestack_backend& backend) {
    if (isOfRtAudio(backend.name)) throw DeviceError("that name is one of RtAudio's");
    const std::lock_guard lock(registry().mutex);
    registry().backends.insert_or_assign(backend.name, HostBackend(backend));
}

std::vector<OutputDevice> listOutputDevices(const std::string& backend) {
    if (const std::optional<HostBackend> host = registered(backend)) return host->devices();
    return isOfRtAudio(backend) ? probeBackend(backend).devices() : std::vector<OutputDevice>();
}

std::unique_ptr<DeviceStream> openDeviceStream(const OutputChoice& choice, RenderGate& gate, DeviceHealth& health) {
    const std::optional<HostBackend> host = registered(choice.backend);
    return host ? host->open(choice, gate, health) : openRtAudioDevice(choice, gate, health);
}

std::size_t indexOfDevice(const std::vector<OutputDevice>& devices, const std::string& name) {
    if (devices.empty()) throw DeviceError("No output device was found.");
    const auto found = name.empty() ? devices.begin() : std::ranges::find(devices, name, &OutputDevice::name);
    if (found == devices.end()) throw DeviceError("There is no output device called \"" + name + "\".");
    return static_cast<std::size_t>(found - devices.begin());
}

} // namespace cuestack
