#pragma once

#include "engine/base/frames.h"
#include "engine/catalog/records.h"

#include <algorithm>

/// What a sound costs in memory, for the cache and for those who want to know beforehand.
namespace cuestack {

/// A stream is read in pages of this many of its own frames.
inline constexpr Frames pageFrames = 16384;
/// A stream's play starts once this much is in memory, and a preload keeps this much there.
inline constexpr Frames streamHeadFrames = 8192;
/// How far a stream is read ahead of its play, in output frames.
inline constexpr Frames streamLeadFrames = outputRateHz;

enum class SoundForm : std::uint8_t { Whole, Stream };

/// The threads that load whole sounds, where there are threads.
inline int workersOf(const MediaLimits& limits) {
    return std::max(limits.workers, 2);
}

inline std::size_t budgetBytesOf(const MediaLimits& limits) {
    return static_cast<std::size_t>(limits.cacheMib) << 20;
}

inline std::size_t residentBytes(Frames frames, int channels) {
    return static_cast<std::size_t>(frames) * channels * sizeof(float);
}

/// A sound that this keeps whole still streams if, as it loads, what is playing leaves it no room.
inline bool streams(Frames frames, int rateHz, int channels, std::optional<bool> cueStream, const MediaLimits& limits) {
    return cueStream.value_or(1000.0 * static_cast<double>(frames) >= limits.streamFromMs * rateHz) ||
           residentBytes(frames, channels) > budgetBytesOf(limits);
}

} // namespace cuestack
