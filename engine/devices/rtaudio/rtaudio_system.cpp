#include "engine/devices/live/sound_system.h"
#include "engine/devices/rtaudio/rtaudio_probe.h"

#include <thread>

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

StreamRequest requestFor(const ProbedOutput& output, RtAudio::Api api, const StreamWish& wish) {
    const unsigned quanta = wish.quantaAt(output.device.rateHz);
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
    RtAudio* wasapi = nullptr; ///< Set if it is that, since `audio` may be null while it closes.
    std::optional<DeviceFeed> feed;
    std::atomic<DeviceFeed*> startedFeed = nullptr; ///< Hands `feed` over: RtAudio's thread starts before it is made.
    std::unique_ptr<RtAudio> audio;                 ///< Last, so that its thread ends before the rest goes.

    void fill(void* buffer, unsigned frames, RtAudioStreamStatus status) {
        const std::span samples(static_cast<float*>(buffer), frames * channels);
        failedBlocks = takeRtAudioError() ? failedBlocks + 1 : 0;
        if (failedBlocks >= failedBlocksToLoss) health.isLost = true;
        if (DeviceFeed* started = startedFeed; started && !health.isLost) {
            if (wasapi) started->noteBuffer(wasapi->getStreamLatency());
            started->fill(samples, (status & RTAUDIO_OUTPUT_UNDERFLOW) != 0);
            return;
        }
        // With its server gone RtAudio calls back as fast as it can.
        std::ranges::fill(samples, 0.0F);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
};

std::unique_ptr<DeviceStream> openRtAudioDevice(RtAudio::Api asked, const OutputDevice& device,
                                                const StreamWish& wish) {
    auto stream = std::make_unique<RtAudioDevice>(wish.health);
    BackendProbe probe = probeApi(asked);
    const auto output = std::ranges::find(probe.outputs, device, &ProbedOutput::device);
    if (output == probe.outputs.end()) throw std::runtime_error("it has gone.");
    RtAudioDevice& state = *stream;
    state.audio = std::move(probe.audio);
    state.channels = device.channels;

    const RtAudio::Api api = state.audio->getCurrentApi();
    if (api == RtAudio::WINDOWS_WASAPI) state.wasapi = state.audio.get();
    StreamRequest request = requestFor(*output, api, wish);
    const unsigned askedBlocks = request.options.numberOfBuffers;
    const RtAudioCallback callback = [](void* buffer, void*, unsigned frames, double, RtAudioStreamStatus status,
                                        void* data) {
        static_cast<RtAudioDevice*>(data)->fill(buffer, frames, status);
        return 0;
    };
    openRtAudioStream(*state.audio, request, callback, &state);
    // Only ALSA says how many it granted.
    const unsigned blocks = api == RtAudio::LINUX_ALSA ? request.options.numberOfBuffers : askedBlocks;
    const OutputMs buffer(1000.0 * request.blockFrames * blocks / device.rateHz);
    state.startedFeed = &state.feed.emplace(DeviceFormat{device.rateHz, device.channels, output->takesFloat, buffer},
                                            wish.gate, wish.health);
    state.opened = {device, RtAudio::getApiDisplayName(api), state.feed->converterMs(), listsWhilePlaying(api)};
    startRtAudioStream(*state.audio);
    return stream;
}

SoundSystem rtAudioSystem(RtAudio::Api api) {
    return {{RtAudio::getApiName(api), RtAudio::getApiDisplayName(api)},
            [api] { return probeApi(api).devices(); },
            std::bind_front(openRtAudioDevice, api)};
}

} // namespace

std::vector<SoundSystem> builtInSystems() {
    std::vector<RtAudio::Api> apis;
    RtAudio::getCompiledApi(apis);
    std::erase(apis, RtAudio::RTAUDIO_DUMMY);
    std::vector<SoundSystem> systems(apis.size());
    std::ranges::transform(apis, systems.begin(), rtAudioSystem);
    return systems;
}

SoundSystem automaticSystem() {
    return rtAudioSystem(RtAudio::UNSPECIFIED);
}

} // namespace cuestack
