#pragma once

#include "engine/media/codecs/file_notes.h"
#include "engine/media/codecs/fold_down.h"

/// Decoders for import, of what the engine's own cannot play exactly. Each throws `AudioFileError`.
namespace cuestack {

struct DecodedBlock {
    int rateHz = 0;
    int channels = 0;
    bool fitsSixteenBits = false;
    FoldDown foldDown;          ///< For more than two channels.
    std::vector<float> samples; ///< Interleaved.
};

class ForeignDecoder {
public:
    virtual ~ForeignDecoder() = default;

    /// False at the end. Rate and channels may differ from block to block.
    virtual bool next(DecodedBlock& block) = 0;

    Tags tags;
    bool hasVideo = false;
    double statedSeconds = 0; ///< 0 where the file does not say.
    double spareSeconds = 0;  ///< How much of that may be no part of the sound.
    bool metDamage = false;
    /// Once it has ended: the length without the encoder's padding, if the file gives that.
    std::optional<Frames> exactFrames;
};

/// The file must outlive it. With `ignoresSizes`, a WAV is read to the file's end.
std::unique_ptr<ForeignDecoder> openFfmpegDecoder(InputFile& file, bool ignoresSizes);
/// Whether FFmpeg knows these first bytes for a format that may hold audio.
bool isKnownToFfmpeg(std::string head);

/// Null for a file that is no FLAC or Ogg FLAC. FFmpeg 5 does not read those of 32 bits.
std::unique_ptr<ForeignDecoder> openFlacDecoder(InputFile& file);
/// Null for a file with no Vorbis stream. FFmpeg drops the end of a short one.
std::unique_ptr<ForeignDecoder> openVorbisLink(InputFile& file);

} // namespace cuestack
