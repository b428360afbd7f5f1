#pragma once

#include "engine/base/frames.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace cuestack::bench {

/// Mono clips that all loop at once.
struct Workload {
    struct Voice {
        std::vector<float> clip;
        double gain = 1;
        double pan = 0;
        double pitchSt = 0;
    };

    int rateHz = outputRateHz;
    std::vector<Voice> voices;
    bool isSixteenBit = false; ///< How Cuestack's files hold the clips.
};

/// Something that is playing a workload.
class Mixer {
public:
    virtual ~Mixer() = default;

    virtual void render(std::span<StereoFrame> block) = 0;
    virtual std::size_t soundingVoices() = 0;
};

// These throw when they cannot play it.
std::unique_ptr<Mixer> startCuestack(const Workload& workload, int virtualLoops = 0);
/// `resampler` is OpenAL Soft's own name for it.
std::unique_ptr<Mixer> startOpenAl(const Workload& workload, const std::string& resampler);

} // namespace cuestack::bench
