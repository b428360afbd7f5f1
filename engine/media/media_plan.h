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
    std::size_t fileBytes = 0;
    bool isVorbis = false;
};

inline SoundSize sizeOf(const AudioInfo& info) {
    // Folding surround to stereo gives values between the steps.
    return {info.frames,
            info.rateHz,
            info.channels(),
            info.loop,
            info.fitsSixteenBits && info.fileChannels <= 2,
            info.fileBytes,
            info.format == "Ogg Vorbis"};
}

/// `Compressed` is a stream from a copy of its file in memory.
enum class SoundForm : std::uint8_t { Whole, Stream, Compressed };

/// How a cue and its bank ask for a sound to be held.
enum class Holding : std::uint8_t { ByLength, Whole, Stream, Compressed };
inline constexpr std::size_t holdingCount = 4;

/// A cue's own word comes before its bank's.
inline Holding holdingOf(std::optional<bool> cueStream, const Bank* bank) {
    if (cueStream) return *cueStream ? Holding::Stream : Holding::Whole;
    return bank && bank->keepsCompressed ? Holding::Compressed : Holding::ByLength;
}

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
    if (form == SoundForm::Compressed) return size.fileBytes;
    return decodedBytes(size, form == SoundForm::Whole ? size.frames : pageFrames);
}

/// A sound that this keeps in memory still streams if, as it loads, what is playing leaves it no room.
inline SoundForm formOf(const SoundSize& size, Holding holding, const MediaLimits& limits) {
    const bool isLong = 1000.0 * static_cast<double>(size.frames) >= limits.streamFromMs * size.rateHz;
    if (holding == Holding::Stream || (holding == Holding::ByLength && isLong)) return SoundForm::Stream;
    // Decoding at each play is worth it only where the file is much the smaller, as no WAV of 16 bits is.
    const bool compresses =
        holding == Holding::Compressed && size.fileBytes < restingBytes(size, SoundForm::Whole) / 4 * 3;
    const SoundForm form = compresses ? SoundForm::Compressed : SoundForm::Whole;
    return restingBytes(size, form) > budgetBytesOf(limits) ? SoundForm::Stream : form;
}

} // namespace cuestack
