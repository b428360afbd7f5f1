#pragma once

#include "engine/media/codecs/audio_file.h"
#include "engine/media/codecs/file_notes.h"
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
    FoldDown foldDown;           ///< For more than two channels.
    Tags tags;                   ///< Those that the codec itself reads.
    bool hasTags = false;        ///< Or may have, for `readTags` to find.
    bool seeksByReading = false; ///< A far seek costs a pass over the file.
    Frames framesToSettle = 0;   ///< After a seek, its samples differ by rounding for this long.

protected:
    void warn(std::string warning) { info.warnings.push_back(std::move(warning)); }
    void warnOfDamage(const std::string& warning) {
        if (info.damage.empty()) info.damage = warning;
        warn(warning);
    }
    /// A Vorbis comment, which is `KEY=value`.
    void addTag(std::string_view comment);
};

// These throw `AudioFileError`.
/// Tells the format by content.
std::unique_ptr<Decoder> openDecoder(const std::filesystem::path& path, const Files& files);

// The codecs of a pack, which every build has.
/// libsndfile's Vorbis seeks land up to 1,024 frames off.
std::unique_ptr<Decoder> openVorbisDecoder(std::unique_ptr<InputFile> file);
/// Takes the file only if it is a whole WAV of mono or stereo, in PCM or floats. Otherwise gives null.
std::unique_ptr<Decoder> tryWavDecoder(std::unique_ptr<InputFile>& file);
/// The same for FLAC of 8, 16 or 24 bits.
std::unique_ptr<Decoder> tryFlacDecoder(std::unique_ptr<InputFile>& file);

// `extra_codecs` defines these two. The runtime leaves that folder out, and has stand-ins.
/// For every other file.
std::unique_ptr<Decoder> openExtraDecoder(std::unique_ptr<InputFile> file, const std::filesystem::path& path);
/// Of any kind, with keys in capitals.
Tags readTags(InputFile& file);

} // namespace cuestack
