#include "engine/output/host_backend.h"

#include "engine/media/audio_file.h"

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

} // namespace

std::vector<OutputDevice> HostBackend::devices() const {
    if (!calls_.device) return {{names_.label, outputRateHz, 2}};
    constexpr std::size_t mostDevices = 256;
    std::vector<OutputDevice> devices;
    for (std::size_t index = 0; index < mostDevices; ++index) {
        cuestack_device device{.rate_hz = outputRateHz, .channels = 2};
        if (calls_.device(calls_.user, index, &device) == 0) break;
        device.name[sizeof device.name - 1] = 0;
        devices.push_back({device.name, device.rate_hz, device.channels});
    }
    return devices;
}

std::unique_ptr<DeviceStream> HostBackend::open(const OutputChoice& choice, RenderGate& gate,
                                                DeviceHealth& health) const {
    const std::vector<OutputDevice> all = devices();
    const OutputDevice& device = all[indexOfDevice(all, choice.device)];
    const std::string failure = '"' + device.name + "\" could not be opened";
    if (device.channels < 1 || device.channels > 2 || device.rateHz < minFileRateHz || device.rateHz > maxFileRateHz)
        throw DeviceError(failure + ": it must have 1 or 2 channels, and a rate from 1000 to 384000 Hz.");

    cuestack_device described{.rate_hz = device.rateHz, .channels = device.channels};
    device.name.copy(described.name, sizeof described.name - 1);
    auto opening = std::make_unique<HostDevice>(calls_);
    opening->channels = device.channels;
    double bufferMs = std::clamp(choice.bufferMs, OutputChoice::shortestBufferMs, OutputChoice::longestBufferMs);
    opening->stream = calls_.start(calls_.user, &described, &bufferMs, HostDevice::fill, opening.get());
    if (!opening->stream) throw DeviceError(failure + '.');
    const OutputMs buffer(bufferMs > 0 ? bufferMs : choice.bufferMs);
    opening->startedFeed =
        &opening->feed.emplace(DeviceFormat{device.rateHz, device.channels, true, buffer}, gate, health);
    opening->opened = {device, names_.label, buffer, opening->feed->converterMs(), true};
    return opening;
}

} // namespace cuestack
