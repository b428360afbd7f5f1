#pragma once

#include "engine/catalog/catalog.h"
#include "engine/media/codecs/audio_file.h"

#include <QString>

#include <map>
#include <unordered_map>

namespace cuestack {

struct SoundSize {
    Frames frames = 0;
    int rateHz = 0;
    int channels = 0;
};

/// By each file's path as the project writes it. A file that is not here costs nothing.
using SoundSizes = std::unordered_map<std::string, SoundSize>;

inline SoundSize sizeOf(const AudioInfo& info) {
    return {info.frames, info.rateHz, info.channels()};
}

/// What some sounds take of the media cache once they have all loaded, and while none plays.
struct MemoryCost {
    std::size_t bytes = 0; ///< Of a stream, only its first page stays.
    int wholeSounds = 0;
    int streams = 0;

    bool operator==(const MemoryCost&) const = default;
};

MemoryCost memoryCostOf(const Cue& cue, const MediaLimits& limits, const SoundSizes& sizes);
/// A file counts once in a bank, however many of its cues use it.
std::map<BankId, MemoryCost> memoryCostsOfBanks(const Catalog& catalog, const SoundSizes& sizes);
/// Finds the joins that are too long to play. Warns if the banks that start open and preload do not fit the cache
/// together, or another does not by itself.
Problems checkSizes(const Catalog& catalog, const SoundSizes& sizes, const std::string& projectFileName);

/// Such as "1.5 MiB".
QString bytesText(std::size_t bytes);
/// A sentence; empty when there are no sounds.
QString describeCost(const MemoryCost& cost);

} // namespace cuestack
