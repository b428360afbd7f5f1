#pragma once

#include "engine/base/frames.h"

#include <array>
#include <cstdint>

namespace cuestack {

/// One quantum of a bus.
struct alignas(64) StereoBlock {
    std::array<float, quantumFrames> left{};
    std::array<float, quantumFrames> right{};
};

/// Frame n of a stretch is scaled by `left + n * leftStep`, and by `envelope[n]` where there is one.
struct MixGains {
    float left = 1;
    float right = 1;
    float leftStep = 0;
    float rightStep = 0;
    const float* envelope = nullptr;
};

/// Adds the first `count` samples of each side to `to`, from `offset` on. Mono passes the same samples twice.
void addSamples(StereoBlock& to, const float* left, const float* right, int offset, int count,
                const MixGains& gains) noexcept;
/// The same from 16 bits, where 32,768 is full scale.
void addSamples(StereoBlock& to, const std::int16_t* left, const std::int16_t* right, int offset, int count,
                const MixGains& gains) noexcept;
/// Exactly, to floats.
void widenSamples(const std::int16_t* samples, Frames count, float* out) noexcept;
/// The reverse, for floats that came from 16 bits.
void narrowSamples(const float* samples, Frames count, std::int16_t* out) noexcept;
/// Adds frames [offset, offset + count) of `from` to the same frames of `to`.
void addBlock(StereoBlock& to, const StereoBlock& from, int offset, int count, const MixGains& gains) noexcept;
/// The largest magnitude on each side.
StereoFrame peakOf(const StereoBlock& block) noexcept;
/// Writes `quantumFrames` frames.
void interleave(const StereoBlock& block, StereoFrame* out) noexcept;

} // namespace cuestack
