#pragma once

#include "models/audio/measuring/loudness_meter.h"

#include <optional>

namespace cuestack {

/// The loudness of the live mix, measured off the audio thread.
class MasterLoudness {
public:
    MasterLoudness();
    ~MasterLoudness();
    MasterLoudness(const MasterLoudness&) = delete;
    MasterLoudness& operator=(const MasterLoudness&) = delete;

    /// For the audio thread.
    void hear(std::span<const StereoFrame> frames) noexcept;

    /// Measures what has been heard since the last call. The queue holds two seconds.
    void catchUp();
    void reset();
    const LoudnessMeter& meter() const { return *meter_; }

private:
    struct Queue;
    std::unique_ptr<Queue> queue_;
    std::optional<LoudnessMeter> meter_;
    Frames silentFrames_; ///< The audio thread's.
};

} // namespace cuestack
