#pragma once

#include "engine/media/codecs/audio_file.h"
#include "engine/media/codecs/fold_down.h"

namespace cuestack {

/// One library's view of a file, taken at its word. `AudioFile` checks it.
class Decoder {
public:
    virtual ~Decoder() = default;

    /// Interleaved. Returns the frames read, which may be fewer than asked; 0 at the end.
    virtual std::size_t read(float* samples, std::size_t frames) = 0;
    /// False when there is no such frame.
    virtual bool seek(Frames frame) = 0;

    AudioInfo info;
    FoldDown foldDown; ///< For more than two channels.
    bool hasTags = false;
    bool seeksByReading = false; ///< A far seek costs a pass over the file.
    Frames framesToSettle = 0;   ///< After a seek, its samples differ by rounding for this long.

protected:
    void warn(std::string warning) { info.warnings.push_back(std::move(warning)); }
    void warnOfDamage(const std::string& warning) {
        if (info.damage.empty()) info.damage = warning;
        warn(warning);
    }
};

// These throw `AudioFileError`.
/// Tells the format by content. libsndfile reads it, but for the two below.
std::unique_ptr<Decoder> openDecoder(const std::filesystem::path& path, const Files& files);
/// libsndfile's Vorbis seeks land up to 1,024 frames off.
std::unique_ptr<Decoder> openVorbisDecoder(std::unique_ptr<InputFile> file);
/// libsndfile guesses the length of an MP3 with no LAME header, and stops reading there.
std::unique_ptr<Decoder> openMp3Decoder(std::unique_ptr<InputFile> file);

} // namespace cuestack
