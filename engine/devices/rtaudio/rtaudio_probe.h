#pragma once

#include "engine/devices/live/device_list.h"

#include <RtAudio.h>

#include <memory>
#include <mutex>

// Hides the differences between RtAudio 5 and 6.
namespace cuestack {

struct ProbedOutput {
    OutputDevice device;
    unsigned id = 0;
    bool takesFloat = true;
    bool isDefault = false;
};

struct BackendProbe {
    /// RtAudio 5 keeps a back end's device list in an unlocked global.
    std::unique_lock<std::mutex> lock;
    std::unique_ptr<RtAudio> audio;
    std::vector<ProbedOutput> outputs; ///< The default first.

    std::vector<OutputDevice> devices() const;
};

BackendProbe probeApi(RtAudio::Api api);

struct StreamRequest {
    RtAudio::StreamParameters parameters;
    RtAudio::StreamOptions options;
    unsigned rateHz = 0;
    unsigned blockFrames = 0; ///< Becomes what the device granted.
};

// These throw `std::runtime_error`.
void openRtAudioStream(RtAudio& audio, StreamRequest& request, RtAudioCallback callback, void* data);
void startRtAudioStream(RtAudio& audio);

/// Whether RtAudio has reported an error on this thread since the last call.
bool takeRtAudioError() noexcept;

} // namespace cuestack
