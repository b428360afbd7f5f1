#include "engine/devices/live/device_list.h"

#include "engine/devices/live/sound_system.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace cuestack {
namespace {

const SoundSystem* named(const std::vector<SoundSystem>& systems, const std::string& name) {
    const auto found = std::ranges::find(systems, name, [](const SoundSystem& one) { return one.names.name; });
    return found == systems.end() ? nullptr : &*found;
}

struct Registry {
    const std::vector<SoundSystem> builtIn = builtInSystems();
    std::mutex mutex;
    std::map<std::string, SoundSystem> registered;
};

Registry& registry() {
    // Never destroyed, since a keeper that hung may wake as the program ends.
    static Registry& all = *new Registry;
    return all;
}

SoundSystem automaticSystemAs(const cuestack_backend& backend) {
    return {{backend.name, backend.label ? backend.label : backend.name},
            [] { return automaticSystem().devices(); },
            [](const OutputDevice& device, const StreamWish& wish) { return automaticSystem().open(device, wish); }};
}

std::optional<SoundSystem> systemCalled(const std::string& name) {
    if (name.empty()) return automaticSystem();
    if (const SoundSystem* builtIn = named(registry().builtIn, name)) return *builtIn;
    const std::lock_guard lock(registry().mutex);
    const auto found = registry().registered.find(name);
    return found == registry().registered.end() ? std::nullopt : std::optional(found->second);
}

std::string withMark(const std::string& name, const std::string& mark) {
    return name + " (" + mark + ")";
}

} // namespace

std::vector<OutputBackend> outputBackends() {
    std::vector<OutputBackend> backends;
    for (const SoundSystem& system : registry().builtIn) backends.push_back(system.names);
    const std::lock_guard lock(registry().mutex);
    for (const auto& [name, system] : registry().registered) backends.push_back(system.names);
    return backends;
}

void registerOutputBackend(const cuestack_backend& backend) {
    if (*backend.name == 0 || named(registry().builtIn, backend.name)) throw DeviceError("that name is built in");
    const std::lock_guard lock(registry().mutex);
    registry().registered.insert_or_assign(backend.name,
                                           backend.start ? hostSystem(backend) : automaticSystemAs(backend));
}

std::vector<OutputDevice> listOutputDevices(const std::string& backend) {
    try {
        const std::optional<SoundSystem> system = systemCalled(backend);
        return system ? system->devices() : std::vector<OutputDevice>();
    } catch (const DeviceError&) {
        // Opening a device tells the cause.
        return {};
    }
}

void tellTwinsApart(std::vector<OutputDevice>& devices) {
    std::map<std::string, int> counts;
    for (OutputDevice& device : devices)
        if (const int count = ++counts[device.name]; count > 1)
            device.name = withMark(device.name, device.id.empty() ? std::to_string(count) : device.id);
}

const OutputDevice* findDevice(const std::vector<OutputDevice>& devices, const std::string& name) {
    // A name with a mark still finds its device once the twin is unplugged.
    const auto found = std::ranges::find_if(devices, [&](const OutputDevice& device) {
        return name.empty() || name == device.name || name == withMark(device.name, device.id);
    });
    return found == devices.end() ? nullptr : &*found;
}

std::unique_ptr<DeviceStream> openDeviceStream(const OutputChoice& choice, RenderGate& gate, DeviceHealth& health) {
    const std::optional<SoundSystem> system = systemCalled(choice.backend);
    if (!system) throw DeviceError("There is no audio back end called \"" + choice.backend + "\".");
    const std::vector<OutputDevice> devices = system->devices();
    if (devices.empty()) throw DeviceError(noDeviceProblem);
    const OutputDevice* device = findDevice(devices, choice.device);
    if (!device) throw DeviceError("There is no output device called \"" + choice.device + "\".");
    const int bufferMs = std::clamp(choice.bufferMs, OutputChoice::shortestBufferMs, OutputChoice::longestBufferMs);
    try {
        return system->open(*device, {bufferMs, gate, health});
    } catch (const std::runtime_error& error) {
        throw DeviceError("\"" + device->name + "\" could not be opened: " + error.what());
    }
}

} // namespace cuestack
