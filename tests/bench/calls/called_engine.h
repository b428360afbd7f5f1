#pragma once

#include "engine/base/frames.h"

#include <memory>
#include <span>
#include <vector>

namespace cuestack::bench {

enum class Call { Play, SetPlay, SetPlayGain, SetEmitter, SetParameter, SetListener, MovePlays };

inline constexpr int callsPerFrame = 200;

/// Where a sound is, or how far the listener stands from them all. The far ones are quieter by 6 dB or more.
inline float distanceOf(int index, bool isNear) {
    return (isNear ? 1.0F : 8.0F) + static_cast<float>(index) / 1000;
}

/// An engine as a game calls it. Unless the call is `Play`, it starts with a loop for each call of a frame.
class CalledEngine {
public:
    virtual ~CalledEngine() = default;

    /// One frame's calls, which make the sound loud or quiet.
    virtual void call(bool isNear) = 0;
    virtual void render(std::span<StereoFrame> block) = 0;
    /// Throws if a call was refused, or a sound was dropped.
    virtual void check() = 0;
};

// The clip is mono, at 48 kHz.
std::unique_ptr<CalledEngine> callCuestack(Call call, const std::vector<float>& clip);
std::unique_ptr<CalledEngine> callOpenAl(Call call, const std::vector<float>& clip);

} // namespace cuestack::bench
