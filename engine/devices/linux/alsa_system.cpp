#include "engine/devices/linux/linux_systems.h"
#include "engine/devices/linux/system_library.h"

#include <alsa/asoundlib.h>

#include <cerrno>
#include <cstdlib>
#include <thread>
#include <utility>

namespace cuestack {
namespace {

constexpr const char* alsaLabel = "ALSA";

// NOLINTBEGIN(readability-identifier-naming)
struct AlsaCalls {
    SystemLibrary library{alsaLabel, "libasound.so.2"};
    CUESTACK_LOADED(snd_card_get_name);
    CUESTACK_LOADED(snd_card_next);
    CUESTACK_LOADED(snd_ctl_close);
    CUESTACK_LOADED(snd_ctl_open);
    CUESTACK_LOADED(snd_ctl_pcm_info);
    CUESTACK_LOADED(snd_ctl_pcm_next_device);
    CUESTACK_LOADED(snd_lib_error_set_local);
    CUESTACK_LOADED(snd_pcm_avail_update);
    CUESTACK_LOADED(snd_pcm_close);
    CUESTACK_LOADED(snd_pcm_get_params);
    CUESTACK_LOADED(snd_pcm_info_set_device);
    CUESTACK_LOADED(snd_pcm_info_set_stream);
    CUESTACK_LOADED(snd_pcm_info_sizeof);
    CUESTACK_LOADED(snd_pcm_open);
    CUESTACK_LOADED(snd_pcm_recover);
    CUESTACK_LOADED(snd_pcm_set_params);
    CUESTACK_LOADED(snd_pcm_wait);
    CUESTACK_LOADED(snd_pcm_writei);
    CUESTACK_LOADED(snd_strerror);
};
// NOLINTEND(readability-identifier-naming)

const AlsaCalls& alsa() {
    static const AlsaCalls calls;
    return calls;
}

/// ALSA prints pages when there is no card. This stops it on one thread, and leaves the host's handler alone.
class QuietAlsa {
public:
    QuietAlsa() : before_(alsa().snd_lib_error_set_local([](auto...) {})) {}
    ~QuietAlsa() { alsa().snd_lib_error_set_local(before_); }
    QuietAlsa(const QuietAlsa&) = delete;
    QuietAlsa& operator=(const QuietAlsa&) = delete;

private:
    snd_local_error_handler_t before_;
};

struct ClosePcm {
    void operator()(snd_pcm_t* pcm) const {
        const QuietAlsa quiet;
        alsa().snd_pcm_close(pcm);
    }
};
using AlsaPcm = std::unique_ptr<snd_pcm_t, ClosePcm>;

/// Gives ALSA's error. A device that is in use is refused, not waited for.
int openPcm(const std::string& id, AlsaPcm& pcm) {
    snd_pcm_t* opened = nullptr;
    const int error = alsa().snd_pcm_open(&opened, id.c_str(), SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
    if (error >= 0) pcm.reset(opened);
    return error;
}

void addOutputsOfCard(int card, std::vector<OutputDevice>& devices) {
    char* text = nullptr;
    if (alsa().snd_card_get_name(card, &text) < 0) return;
    const std::string name = text;
    std::free(text);
    snd_ctl_t* opened = nullptr;
    if (alsa().snd_ctl_open(&opened, ("hw:" + std::to_string(card)).c_str(), SND_CTL_NONBLOCK) < 0) return;
    const std::unique_ptr<snd_ctl_t, int (*)(snd_ctl_t*)> control(opened, alsa().snd_ctl_close);

    for (int device = -1; alsa().snd_ctl_pcm_next_device(opened, &device) >= 0 && device >= 0;) {
        std::vector<char> storage(alsa().snd_pcm_info_sizeof());
        auto* info = reinterpret_cast<snd_pcm_info_t*>(storage.data());
        alsa().snd_pcm_info_set_device(info, device);
        alsa().snd_pcm_info_set_stream(info, SND_PCM_STREAM_PLAYBACK);
        if (alsa().snd_ctl_pcm_info(opened, info) < 0) continue;
        const std::string number = ',' + std::to_string(device);
        devices.push_back({("hw:" + name).append(number), outputRateHz, 2, "plughw:" + std::to_string(card) + number});
    }
}

/// Each is opened through ALSA's "plug", which takes stereo floats for any card. Its rate is only found on opening.
std::vector<OutputDevice> alsaOutputs() {
    const QuietAlsa quiet;
    std::vector<OutputDevice> devices{{"default", outputRateHz, 2, "plug:default"}};
    AlsaPcm pcm;
    if (const int error = openPcm(devices.front().id, pcm); error < 0 && error != -EBUSY) devices.clear();
    for (int card = -1; alsa().snd_card_next(&card) >= 0 && card >= 0;) addOutputsOfCard(card, devices);
    tellTwinsApart(devices);
    return devices;
}

/// Gives the rate. ALSA's own converter may be a linear one, so it is the last resort.
int setUpPcm(snd_pcm_t* pcm, const StreamWish& wish) {
    const auto setUp = [&](int rateHz, bool mayConvert) {
        const double bufferUs = 1e6 * std::max(wish.quantaAt(rateHz), 2U) * quantumFrames / rateHz;
        return alsa().snd_pcm_set_params(pcm, SND_PCM_FORMAT_FLOAT, SND_PCM_ACCESS_RW_INTERLEAVED, 2, rateHz,
                                         mayConvert ? 1 : 0, static_cast<unsigned>(std::ceil(bufferUs)));
    };
    for (const int rateHz : {outputRateHz, 44100, 96000, 88200, 192000, 176400, 384000, 32000, 22050, 16000, 8000})
        if (setUp(rateHz, false) >= 0) return rateHz;
    if (const int error = setUp(outputRateHz, true); error < 0) throw std::runtime_error(alsa().snd_strerror(error));
    return outputRateHz;
}

class AlsaStream final : public DeviceStream {
public:
    AlsaStream(OutputDevice device, const StreamWish& wish) {
        const QuietAlsa quiet;
        if (const int error = openPcm(device.id, pcm_); error < 0) throw std::runtime_error(alsa().snd_strerror(error));
        device.rateHz = setUpPcm(pcm_.get(), wish);
        snd_pcm_uframes_t bufferFrames = 0;
        snd_pcm_uframes_t periodFrames = 0;
        if (const int error = alsa().snd_pcm_get_params(pcm_.get(), &bufferFrames, &periodFrames); error < 0)
            throw std::runtime_error(alsa().snd_strerror(error));
        samples_.resize(2 * periodFrames);
        period_ = OutputMs(1000.0 * static_cast<double>(periodFrames) / device.rateHz);
        buffer_ = OutputMs(1000.0 * static_cast<double>(bufferFrames) / device.rateHz);
        feed_.emplace(DeviceFormat{device.rateHz, 2, false, buffer_, true}, wish.gate, wish.health);
        // Listing opens the default device.
        opened = {std::move(device), alsaLabel, feed_->converterMs(), false};
        thread_ = std::thread([this, &health = wish.health] {
            const QuietAlsa quietHere;
            while (!isClosing_ && recover(step())) {
            }
            health.isLost = true;
        });
    }

    ~AlsaStream() override {
        isClosing_ = true;
        thread_.join();
    }

private:
    /// Writes a period, or waits for room. Negative for an error.
    long step() {
        constexpr int longestWaitMs = 100;
        if (unwritten_.empty()) {
            const snd_pcm_sframes_t room = alsa().snd_pcm_avail_update(pcm_.get());
            if (room < 0) return room;
            if (2 * room < std::ssize(samples_)) return alsa().snd_pcm_wait(pcm_.get(), longestWaitMs);
            keepToRealTime();
            feed_->fill(samples_, std::exchange(ranDry_, false));
            unwritten_ = samples_;
        }
        const snd_pcm_sframes_t written = alsa().snd_pcm_writei(pcm_.get(), unwritten_.data(), unwritten_.size() / 2);
        if (written == 0 || written == -EAGAIN) return alsa().snd_pcm_wait(pcm_.get(), longestWaitMs);
        if (written > 0) unwritten_ = unwritten_.subspan(2 * written);
        return written;
    }

    bool recover(long result) {
        ranDry_ = ranDry_ || result == -EPIPE;
        return result >= 0 || alsa().snd_pcm_recover(pcm_.get(), static_cast<int>(result), 1) >= 0;
    }

    /// ALSA's null and file devices take sound as fast as it comes, and the game's time would race.
    void keepToRealTime() {
        const OutputClock::time_point now = OutputClock::now();
        lead_ = std::max<OutputMs>(lead_ - (now - std::exchange(lastFill_, now)) * clockTolerance, {}) + period_;
        std::this_thread::sleep_for(lead_ - 2 * buffer_);
    }

    AlsaPcm pcm_;
    std::optional<DeviceFeed> feed_;
    OutputMs period_{};
    OutputMs buffer_{};
    OutputMs lead_{}; ///< What has been filled, and cannot yet have played.
    OutputClock::time_point lastFill_ = OutputClock::now();
    std::vector<float> samples_;
    std::span<const float> unwritten_;
    bool ranDry_ = false;
    std::atomic<bool> isClosing_ = false;
    std::thread thread_;
};

} // namespace

SoundSystem alsaSystem() {
    return {{"alsa", alsaLabel}, alsaOutputs, [](const OutputDevice& device, const StreamWish& wish) {
                return std::make_unique<AlsaStream>(device, wish);
            }};
}

} // namespace cuestack
