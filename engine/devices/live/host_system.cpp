#include "engine/devices/live/sound_system.h"
#include "engine/media/codecs/audio_file.h"

namespace cuestack {
namespace {

struct HostDevice final : DeviceStream {
    explicit HostDevice(const cuestack_backend& backend) : calls(backend) {}
    ~HostDevice() override {
        if (stream) calls.stop(calls.user, stream);
    }

    static void fill(void* mix, float* samples, std::size_t frames) {
        const auto& device = *static_cast<HostDevice*>(mix);
        const std::span block(samples, frames * device.channels);
        if (DeviceFeed* started = device.startedFeed)
            started->fill(block);
        else
            std::ranges::fill(block, 0.0F);
    }

    cuestack_backend calls;
    std::size_t channels = 2;
    void* stream = nullptr;
    std::optional<DeviceFeed> feed;
    std::atomic<DeviceFeed*> startedFeed = nullptr; ///< Hands `feed` over: it waits for the buffer's length.
};

std::vector<OutputDevice> hostDevices(const cuestack_backend& calls, const std::string& label) {
    if (!calls.device) return {{label, outputRateHz, 2}};
    constexpr std::size_t mostDevices = 256;
    std::vector<OutputDevice> devices;
    for (std::size_t index = 0; index < mostDevices; ++index) {
        cuestack_device device{.rate_hz = outputRateHz, .channels = 2};
        if (calls.device(calls.user, index, &device) == 0) break;
        device.name[sizeof device.name - 1] = 0;
        devices.push_back({device.name, device.rate_hz, device.channels});
    }
    return devices;
}

std::unique_ptr<DeviceStream> openHostDevice(const cuestack_backend& calls, const std::string& label,
                                             const OutputDevice& device, const StreamWish& wish) {
    if (device.channels < 1 || device.channels > 2 || device.rateHz < minFileRateHz || device.rateHz > maxFileRateHz)
        throw std::runtime_error("it must have 1 or 2 channels, and a rate from 1000 to 384000 Hz.");

    cuestack_device described{.rate_hz = device.rateHz, .channels = device.channels};
    device.name.copy(described.name, sizeof described.name - 1);
    auto opening = std::make_unique<HostDevice>(calls);
    opening->channels = device.channels;
    double bufferMs = wish.bufferMs;
    opening->stream = calls.start(calls.user, &described, &bufferMs, HostDevice::fill, opening.get());
    if (!opening->stream) throw std::runtime_error("its back end did not start it.");
    const OutputMs buffer(bufferMs > 0 ? bufferMs : wish.bufferMs);
    opening->startedFeed =
        &opening->feed.emplace(DeviceFormat{device.rateHz, device.channels, true, buffer}, wish.gate, wish.health);
    opening->opened = {device, label, opening->feed->converterMs(), true};
    return opening;
}

} // namespace

SoundSystem hostSystem(const cuestack_backend& calls) {
    const std::string label = calls.label ? calls.label : calls.name;
    return {
        {calls.name, label},
        [=] { return hostDevices(calls, label); },
        [=](const OutputDevice& device, const StreamWish& wish) { return openHostDevice(calls, label, device, wish); }};
}

} // namespace cuestack
