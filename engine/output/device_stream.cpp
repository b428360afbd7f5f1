#include "engine/output/device_stream.h"

#include <RtAudio.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <utility>

namespace cuestack {
namespace {

/// PulseAudio then renders about 16 ms ahead. With four, a busy machine drops out.
constexpr unsigned bufferCount = 8;
/// One failed write can be an underrun.
constexpr int failedBlocksToLoss = 3;

/// RtAudio 5 keeps PulseAudio's device list in an unlocked global.
std::mutex deviceListMutex;
/// RtAudio 5's error callback carries no user data, but a failed write is reported on the thread that made it.
thread_local bool writeFailed = false;

#if defined(RTAUDIO_VERSION_MAJOR) && RTAUDIO_VERSION_MAJOR >= 6
std::unique_ptr<RtAudio> makeRtAudio(RtAudio::Api api) {
    return std::make_unique<RtAudio>(api, [](RtAudioErrorType, const std::string&) { writeFailed = true; });
}

std::vector<unsigned> deviceIds(RtAudio& audio) {
    return audio.getDeviceIds();
}

void startStream(RtAudio& audio, RtAudio::StreamParameters& output, unsigned& blockFrames, RtAudioCallback callback,
                 void* data, RtAudio::StreamOptions& options) {
    if (audio.openStream(&output, nullptr, RTAUDIO_FLOAT32, outputRateHz, &blockFrames, callback, data, &options) !=
            RTAUDIO_NO_ERROR ||
        audio.startStream() != RTAUDIO_NO_ERROR)
        throw std::runtime_error(audio.getErrorText());
}
#else
std::unique_ptr<RtAudio> makeRtAudio(RtAudio::Api api) {
    auto audio = std::make_unique<RtAudio>(api);
    audio->showWarnings(false);
    return audio;
}

std::vector<unsigned> deviceIds(RtAudio& audio) {
    std::vector<unsigned> ids(audio.getDeviceCount());
    for (unsigned id = 0; id < ids.size(); ++id) ids[id] = id;
    return ids;
}

void startStream(RtAudio& audio, RtAudio::StreamParameters& output, unsigned& blockFrames, RtAudioCallback callback,
                 void* data, RtAudio::StreamOptions& options) {
    audio.openStream(&output, nullptr, RTAUDIO_FLOAT32, outputRateHz, &blockFrames, callback, data, &options,
                     [](RtAudioError::Type, const std::string&) { writeFailed = true; });
    audio.startStream();
}
#endif

struct Output {
    unsigned id = 0;
    RtAudio::DeviceInfo about;
};

struct Backend {
    std::unique_ptr<RtAudio> audio;
    std::vector<Output> outputs; ///< The default first.
};

Backend probe(RtAudio::Api api) {
    Backend backend;
    try {
        backend.audio = makeRtAudio(api);
        for (const unsigned id : deviceIds(*backend.audio))
            if (RtAudio::DeviceInfo about = backend.audio->getDeviceInfo(id); about.outputChannels > 0)
                backend.outputs.push_back({id, std::move(about)});
    } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch)
        // A device went away while it was being listed; the next listing will be whole.
    }
    std::stable_partition(backend.outputs.begin(), backend.outputs.end(),
                          [](const Output& output) { return output.about.isDefaultOutput; });
    return backend;
}

/// Needs `deviceListMutex`. RtAudio's own search starts with JACK, and prints pages when there is no card.
Backend findBackend() {
    std::vector<RtAudio::Api> apis;
    RtAudio::getCompiledApi(apis);
    if (std::ranges::find(apis, RtAudio::LINUX_PULSE) == apis.end()) return probe(RtAudio::UNSPECIFIED);

    // Going past a server that was asked for would play in the wrong place, and taking the card while one
    // restarts would lock it out.
    static bool serverExpected = std::getenv("PULSE_SERVER") != nullptr;
    Backend server = probe(RtAudio::LINUX_PULSE);
    serverExpected = serverExpected || !server.outputs.empty();
    std::error_code ignored;
    const bool hasCard = std::filesystem::exists("/dev/snd", ignored);
    if (serverExpected || !hasCard || std::ranges::find(apis, RtAudio::LINUX_ALSA) == apis.end()) return server;
    return probe(RtAudio::LINUX_ALSA);
}

} // namespace

std::vector<std::string> listOutputDevices() {
    const std::lock_guard lock(deviceListMutex);
    std::vector<std::string> names;
    for (const Output& output : findBackend().outputs) names.push_back(output.about.name);
    return names;
}

struct DeviceStream::State {
    RenderGate& gate;
    DeviceHealth& health;
    std::string name;
    unsigned channels = 2;
    unsigned blockFrames = quantumFrames;
    bool takesFloat = true;
    int failedBlocks = 0;
    std::unique_ptr<RtAudio> audio; ///< Last, so that its thread ends before the rest goes.

    void renderMono(std::span<float> out) {
        std::array<StereoFrame, quantumFrames> stereo;
        while (!out.empty()) {
            const std::size_t frames = std::min(out.size(), stereo.size());
            gate.render({stereo.data(), frames});
            for (std::size_t n = 0; n < frames; ++n) out[n] = (stereo[n].left + stereo[n].right) / 2;
            out = out.subspan(frames);
        }
    }

    void fill(void* buffer, unsigned frames) {
        const std::span samples(static_cast<float*>(buffer), std::size_t{frames} * channels);
        failedBlocks = std::exchange(writeFailed, false) ? failedBlocks + 1 : 0;
        if (failedBlocks >= failedBlocksToLoss) health.lost = true;
        if (health.lost) {
            // With its server gone RtAudio calls back as fast as it can.
            std::ranges::fill(samples, 0.0F);
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            return;
        }
        if (channels == 1)
            renderMono(samples);
        else
            gate.render({static_cast<StereoFrame*>(buffer), frames});
        // Turned into integers, a sample past full scale could wrap round.
        if (!takesFloat)
            for (float& sample : samples) sample = std::clamp(sample, -1.0F, 1.0F);
        health.blocks.fetch_add(1, std::memory_order_relaxed);
    }
};

DeviceStream::DeviceStream(const std::string& name, RenderGate& gate, DeviceHealth& health)
    : state_(new State{gate, health}) {
    const std::lock_guard lock(deviceListMutex);
    Backend backend = findBackend();
    if (backend.outputs.empty()) throw DeviceError("No output device was found.");
    const auto output = std::ranges::find_if(
        backend.outputs, [&](const Output& candidate) { return name.empty() || candidate.about.name == name; });
    if (output == backend.outputs.end()) throw DeviceError("There is no output device called \"" + name + "\".");
    const RtAudio::DeviceInfo& about = output->about;
    // ALSA would pick the nearest rate without a word, and play out of tune.
    if (std::ranges::find(about.sampleRates, unsigned{outputRateHz}) == about.sampleRates.end())
        throw DeviceError("\"" + about.name + "\" cannot play at 48 kHz.");

    State& state = *state_;
    state.audio = std::move(backend.audio);
    state.name = about.name;
    state.channels = std::min(about.outputChannels, 2U);
    state.takesFloat = (about.nativeFormats & RTAUDIO_FLOAT32) != 0;

    RtAudio::StreamParameters parameters;
    parameters.deviceId = output->id;
    parameters.nChannels = state.channels;
    RtAudio::StreamOptions options;
    options.numberOfBuffers = bufferCount;
    options.streamName = "Cuestack";
    const RtAudioCallback callback = [](void* buffer, void*, unsigned frames, double, RtAudioStreamStatus, void* data) {
        static_cast<State*>(data)->fill(buffer, frames);
        return 0;
    };
    try {
        startStream(*state.audio, parameters, state.blockFrames, callback, &state, options);
    } catch (const std::runtime_error& error) {
        throw DeviceError("\"" + about.name + "\" could not be opened: " + error.what());
    }
}

// RtAudio closes its stream as it goes. Stopping it first would throw after a loss.
DeviceStream::~DeviceStream() = default;

const std::string& DeviceStream::name() const {
    return state_->name;
}

double DeviceStream::bufferMs() const {
    return 1000.0 * state_->blockFrames * bufferCount / outputRateHz;
}

} // namespace cuestack
