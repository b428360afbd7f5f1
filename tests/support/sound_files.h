#pragma once

#include "engine/media/codecs/audio_file.h"
#include "tests/support/scratch.h"

#include <sndfile.h>

#include <map>

namespace cuestack::test {

inline constexpr int oggVorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
inline constexpr int oggOpus = SF_FORMAT_OGG | SF_FORMAT_OPUS;
inline constexpr int flac24 = SF_FORMAT_FLAC | SF_FORMAT_PCM_24;
inline constexpr int mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

/// In a libsndfile format, a list of samples a channel.
std::filesystem::path encode(const std::filesystem::path& path, int format, const std::vector<Samples>& channels,
                             int rateHz = 48000);
/// TagLib writes the keys in capitals.
void addTags(const std::filesystem::path& path, const std::map<std::string, std::string>& tags);

struct DecodedAudio {
    AudioInfo info;
    Samples left;
    Samples right; ///< Empty for mono.
};

/// Measures and reads a whole file, as the engine's loaders do. Throws `AudioFileError`.
DecodedAudio decodeAudio(const std::filesystem::path& path);

std::string littleEndian(std::uint32_t number);
/// The amplitude of one frequency in 48 kHz samples.
double amplitudeAt(const Samples& samples, double hz);
bool warnsOf(const AudioInfo& info, std::string_view words);
/// Why the file cannot be decoded; empty when it can.
QString refusalOf(const std::filesystem::path& path);

} // namespace cuestack::test
