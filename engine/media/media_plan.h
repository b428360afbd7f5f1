#pragma once

#include "engine/base/frames.h"
#include "engine/catalog/records.h"
#include "engine/media/codecs/audio_file.h"

#include <algorithm>

/// What a sound costs in memory, for the cache and for those who want to know beforehand.
namespace cuestack {

/// A stream is read in pages of this many of its own frames.
inline constexpr Frames pageFrames = 16384;
/// A stream's play starts once this much is in memory, and a preload keeps this much there.
inline constexpr Frames streamHeadFrames = 8192;
/// How far a stream is read ahead of its play, in output frames.
inline constexpr Frames streamLeadFrames = outputRateHz;

struct SoundSize {
    Frames frames = 0;
    int rateHz = 0;
    int channels = 0;
    std::optional<FrameRange> loop; ///< The file's own.
    bool isSixteenBit = false;      ///< As it is held. Otherwise it is floats.
};

inline SoundSize sizeOf(const AudioInfo& info) {
    // Folding surround to stereo gives values between the steps.
    return {info.frames, info.rateHz, info.channels(), info.loop, info.fitsSixteenBits && info.fileChannels <= 2};
}

enum class SoundForm : std::uint8_t { Whole, Stream };

/// The threads that load whole sounds, where there are threads.
inline int workersOf(const MediaLimits& limits) {
    return std::max(limits.workers, 2);
}

inline std::size_t budgetBytesOf(const MediaLimits& limits) {
    return static_cast<std::size_t>(limits.cacheMib) << 20;
}

/// Of at most so many of its frames.
inline std::size_t decodedBytes(const SoundSize& size, Frames frames) {
    return static_cast<std::size_t>(std::min(frames, size.frames) * size.channels) *
           (size.isSixteenBit ? sizeof(std::int16_t) : sizeof(float));
}

/// The bytes that it keeps while nothing plays it.
inline std::size_t restingBytes(const SoundSize& size, SoundForm form) {
    return decodedBytes(size, form == SoundForm::Whole ? size.frames : pageFrames);
}

/// A sound that this keeps whole still streams if, as it loads, what is playing leaves it no room.
inline SoundForm formOf(const SoundSize& size, std::optional<bool> cueStream, const MediaLimits& limits) {
    const bool isLong = 1000.0 * static_cast<double>(size.frames) >= limits.streamFromMs * size.rateHz;
    const bool streams = cueStream.value_or(isLong) || restingBytes(size, SoundForm::Whole) > budgetBytesOf(limits);
    return streams ? SoundForm::Stream : SoundForm::Whole;
}

} // namespace cuestack
