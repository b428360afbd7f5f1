#include "engine/output/rtaudio_probe.h"

#include "engine/mix/frames.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <numeric>
#include <utility>

namespace cuestack {
namespace {

/// One each, so that a frozen server holds up no other back end.
std::array<std::mutex, RtAudio::NUM_APIS> backendMutexes;
/// RtAudio 5's error callback carries no user data, but a failed write is reported on the thread that made it.
thread_local bool hasRtAudioError = false;

#if defined(RTAUDIO_VERSION_MAJOR) && RTAUDIO_VERSION_MAJOR >= 6
std::unique_ptr<RtAudio> makeRtAudio(RtAudio::Api api) {
    return std::make_unique<RtAudio>(api, [](RtAudioErrorType, const std::string&) { hasRtAudioError = true; });
}

std::vector<unsigned> deviceIds(RtAudio& audio) {
    return audio.getDeviceIds();
}
#else
std::unique_ptr<RtAudio> makeRtAudio(RtAudio::Api api) {
    auto audio = std::make_unique<RtAudio>(api);
    audio->showWarnings(false);
    return audio;
}

std::vector<unsigned> deviceIds(RtAudio& audio) {
    std::vector<unsigned> ids(audio.getDeviceCount());
    std::iota(ids.begin(), ids.end(), 0U);
    return ids;
}
#endif

std::vector<RtAudio::Api> compiledApis() {
    std::vector<RtAudio::Api> apis;
    RtAudio::getCompiledApi(apis);
    std::erase(apis, RtAudio::RTAUDIO_DUMMY);
    return apis;
}

bool isCompiled(RtAudio::Api api) {
    const std::vector<RtAudio::Api> apis = compiledApis();
    return std::ranges::find(apis, api) != apis.end();
}

/// Only a rate that it lists: ALSA would pick the nearest without a word, and play out of tune.
int rateHzOf(const RtAudio::DeviceInfo& about) {
    for (const unsigned rateHz : {about.preferredSampleRate, unsigned{outputRateHz}})
        if (std::ranges::find(about.sampleRates, rateHz) != about.sampleRates.end()) return static_cast<int>(rateHz);
    return about.sampleRates.empty() ? outputRateHz : static_cast<int>(about.sampleRates.back());
}

BackendProbe probeApi(RtAudio::Api api) {
    BackendProbe probe{std::unique_lock(backendMutexes.at(api))};
    try {
        probe.audio = makeRtAudio(api);
        for (const unsigned id : deviceIds(*probe.audio)) {
            const RtAudio::DeviceInfo about = probe.audio->getDeviceInfo(id);
            if (about.outputChannels == 0) continue;
            const OutputDevice device{about.name, rateHzOf(about), about.outputChannels == 1 ? 1 : 2};
            probe.outputs.insert(about.isDefaultOutput ? probe.outputs.begin() : probe.outputs.end(),
                                 {device, id, (about.nativeFormats & RTAUDIO_FLOAT32) != 0});
        }
    } catch (const std::runtime_error&) {
        // A device went away while it was being listed. Half a list would pass for the loss of others.
        probe.outputs.clear();
    }
    return probe;
}

/// RtAudio's own search starts with JACK, and prints pages when there is no card.
BackendProbe probeAutomatically() {
    if (!isCompiled(RtAudio::LINUX_PULSE)) return probeApi(RtAudio::UNSPECIFIED);

    // Going past a server that was asked for would play in the wrong place, and taking the card while one
    // restarts would lock it out.
    static std::atomic<bool> isServerExpected = std::getenv("PULSE_SERVER") != nullptr;
    BackendProbe server = probeApi(RtAudio::LINUX_PULSE);
    if (!server.outputs.empty()) isServerExpected = true;
    std::error_code ignored;
    if (isServerExpected || !std::filesystem::exists("/dev/snd", ignored) || !isCompiled(RtAudio::LINUX_ALSA))
        return server;
    return probeApi(RtAudio::LINUX_ALSA);
}

} // namespace

std::vector<OutputBackend> rtAudioBackends() {
    std::vector<OutputBackend> backends;
    for (const RtAudio::Api api : compiledApis())
        backends.push_back({RtAudio::getApiName(api), RtAudio::getApiDisplayName(api)});
    return backends;
}

BackendProbe probeBackend(const std::string& name) {
    if (name.empty()) return probeAutomatically();
    const RtAudio::Api api = RtAudio::getCompiledApiByName(name);
    if (!isCompiled(api)) throw DeviceError("There is no audio back end called \"" + name + "\".");
    return probeApi(api);
}

std::vector<OutputDevice> BackendProbe::devices() const {
    std::vector<OutputDevice> devices(outputs.size());
    std::ranges::transform(outputs, devices.begin(), &ProbedOutput::device);
    return devices;
}

#if defined(RTAUDIO_VERSION_MAJOR) && RTAUDIO_VERSION_MAJOR >= 6
void openRtAudioStream(RtAudio& audio, StreamRequest& request, RtAudioCallback callback, void* data) {
    if (audio.openStream(&request.parameters, nullptr, RTAUDIO_FLOAT32, request.rateHz, &request.blockFrames, callback,
                         data, &request.options) != RTAUDIO_NO_ERROR)
        throw std::runtime_error(audio.getErrorText());
}

void startRtAudioStream(RtAudio& audio) {
    if (audio.startStream() != RTAUDIO_NO_ERROR) throw std::runtime_error(audio.getErrorText());
}
#else
void openRtAudioStream(RtAudio& audio, StreamRequest& request, RtAudioCallback callback, void* data) {
    audio.openStream(&request.parameters, nullptr, RTAUDIO_FLOAT32, request.rateHz, &request.blockFrames, callback,
                     data, &request.options, [](RtAudioError::Type, const std::string&) { hasRtAudioError = true; });
}

void startRtAudioStream(RtAudio& audio) {
    audio.startStream();
}
#endif

bool takeRtAudioError() noexcept {
    return std::exchange(hasRtAudioError, false);
}

} // namespace cuestack
