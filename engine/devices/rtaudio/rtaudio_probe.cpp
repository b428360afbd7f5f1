#include "engine/devices/rtaudio/rtaudio_probe.h"

#include "engine/devices/live/sound_system.h"

#include <algorithm>
#include <array>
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

/// Only CoreAudio gives one, and there opening at any other rate changes the system's.
unsigned currentRateHzOf(const RtAudio::DeviceInfo& about) {
    return about.currentSampleRate;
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

unsigned currentRateHzOf(const RtAudio::DeviceInfo& /*about*/) {
    return 0;
}
#endif

/// Only a rate that it lists: ALSA would pick the nearest without a word, and play out of tune.
int rateHzOf(const RtAudio::DeviceInfo& about) {
    for (const unsigned rateHz : {currentRateHzOf(about), about.preferredSampleRate, unsigned{outputRateHz}})
        if (std::ranges::find(about.sampleRates, rateHz) != about.sampleRates.end()) return static_cast<int>(rateHz);
    return about.sampleRates.empty() ? outputRateHz : static_cast<int>(about.sampleRates.back());
}

} // namespace

BackendProbe probeApi(RtAudio::Api api) {
    BackendProbe probe{std::unique_lock(backendMutexes.at(api))};
    try {
        probe.audio = makeRtAudio(api);
        for (const unsigned id : deviceIds(*probe.audio)) {
            const RtAudio::DeviceInfo about = probe.audio->getDeviceInfo(id);
            if (about.outputChannels == 0) continue;
            const OutputDevice device{about.name, rateHzOf(about), about.outputChannels == 1 ? 1 : 2};
            probe.outputs.push_back({device, id, (about.nativeFormats & RTAUDIO_FLOAT32) != 0, about.isDefaultOutput});
        }
    } catch (const std::runtime_error&) {
        // A device went away while it was being listed. Half a list would pass for the loss of others.
        probe.outputs.clear();
    }
    std::vector<OutputDevice> devices = probe.devices();
    tellTwinsApart(devices);
    for (std::size_t at = 0; at < devices.size(); ++at) probe.outputs[at].device = devices[at];
    std::ranges::stable_partition(probe.outputs, &ProbedOutput::isDefault);
    return probe;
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
