#include "engine/output/device_stream.h"
#include "engine/output/rtaudio_probe.h"

namespace cuestack {
namespace {

/// One failed write can be an underrun.
constexpr int failedBlocksToLoss = 3;

/// The others ignore `numberOfBuffers`: they play one block while the next is filled.
bool queuesBlocks(RtAudio::Api api) {
    return api == RtAudio::LINUX_PULSE || api == RtAudio::LINUX_ALSA || api == RtAudio::LINUX_OSS ||
           api == RtAudio::WINDOWS_DS;
}

/// ALSA, OSS and ASIO list a device by opening it, and JACK by joining the graph.
bool listsWhilePlaying(RtAudio::Api api) {
    return api == RtAudio::LINUX_PULSE || api == RtAudio::MACOSX_CORE || api == RtAudio::WINDOWS_WASAPI;
}

StreamRequest requestFor(const ProbedOutput& output, RtAudio::Api api, int bufferMs) {
    bufferMs = std::clamp(bufferMs, OutputChoice::shortestBufferMs, OutputChoice::longestBufferMs);
    // Rounded down, so that the latency is no more than was asked for.
    const auto quanta = static_cast<unsigned>(bufferMs * output.device.rateHz / (1000 * quantumFrames));
    StreamRequest request;
    request.parameters.deviceId = output.id;
    request.parameters.nChannels = output.device.channels;
    request.rateHz = output.device.rateHz;
    request.blockFrames = quantumFrames * (queuesBlocks(api) ? 1 : std::max(quanta / 2, 1U));
    request.options.numberOfBuffers = queuesBlocks(api) ? std::max(quanta, 2U) : 2;
    request.options.streamName = "Cuestack";
    return request;
}

/// RtAudio closes its stream as it goes. Stopping it first would throw after a loss.
struct RtAudioDevice final : DeviceStream {
    explicit RtAudioDevice(DeviceHealth& deviceHealth) : health(deviceHealth) {}

    DeviceHealth& health;
    std::size_t channels = 2;
    int failedBlocks = 0;
    std::optional<DeviceFeed> feed;
    std::atomic<DeviceFeed*> startedFeed = nullptr; ///< Hands `feed` over: RtAudio's thread starts before it is made.
    std::unique_ptr<RtAudio> audio;                 ///< Last, so that its thread ends before the rest goes.

    void fill(void* buffer, unsigned frames, RtAudioStreamStatus status) {
        const std::span samples(static_cast<float*>(buffer), frames * channels);
        failedBlocks = takeRtAudioError() ? failedBlocks + 1 : 0;
        if (failedBlocks >= failedBlocksToLoss) health.isLost = true;
        if (DeviceFeed* started = startedFeed; started && !health.isLost) {
            started->fill(samples, (status & RTAUDIO_OUTPUT_UNDERFLOW) != 0);
            return;
        }
        // With its server gone RtAudio calls back as fast as it can.
        std::ranges::fill(samples, 0.0F);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
};

} // namespace

std::unique_ptr<DeviceStream> openRtAudioDevice(const OutputChoice& choice, RenderGate& gate, DeviceHealth& health) {
    auto stream = std::make_unique<RtAudioDevice>(health);
    BackendProbe probe = probeBackend(choice.backend);
    const ProbedOutput& output = probe.outputs[indexOfDevice(probe.devices(), choice.device)];
    const OutputDevice& device = output.device;
    RtAudioDevice& state = *stream;
    state.audio = std::move(probe.audio);
    state.channels = device.channels;

    const RtAudio::Api api = state.audio->getCurrentApi();
    StreamRequest request = requestFor(output, api, choice.bufferMs);
    const unsigned askedBlocks = request.options.numberOfBuffers;
    const RtAudioCallback callback = [](void* buffer, void*, unsigned frames, double, RtAudioStreamStatus status,
                                        void* data) {
        static_cast<RtAudioDevice*>(data)->fill(buffer, frames, status);
        return 0;
    };
    try {
        openRtAudioStream(*state.audio, request, callback, &state);
        // Only ALSA says how many it granted.
        const unsigned blocks = api == RtAudio::LINUX_ALSA ? request.options.numberOfBuffers : askedBlocks;
        const OutputMs buffer(1000.0 * request.blockFrames * blocks / device.rateHz);
        state.startedFeed =
            &state.feed.emplace(DeviceFormat{device.rateHz, device.channels, output.takesFloat, buffer}, gate, health);
        state.opened = {device, RtAudio::getApiDisplayName(api), buffer, state.feed->converterMs(),
                        listsWhilePlaying(api)};
        startRtAudioStream(*state.audio);
    } catch (const std::runtime_error& error) {
        throw DeviceError("\"" + device.name + "\" could not be opened: " + error.what());
    }
    return stream;
}

} // namespace cuestack
