#pragma once

#include "engine/media/codecs/audio_file.h"

namespace cuestack {

enum class Encoding {
    FloatWav, ///< Past 4 GiB it becomes RF64.
    Pcm16Wav, ///< Samples beyond full scale are clipped.
    OggVorbis,
    Flac16, ///< Clipped too, like the next.
    Flac24,
};

struct EncoderSettings {
    double oggQuality = 7;          ///< From 0 to 10.
    std::optional<FrameRange> loop; ///< Kept by FLAC and Ogg Vorbis, as tags.
};

/// Writes a file block by block. The same samples give the same bytes.
/// Every call throws `AudioFileError` when the disk refuses.
class AudioWriter {
public:
    /// Replaces the file. More than two channels are in the format's own order.
    AudioWriter(const std::filesystem::path& path, int channels, int rateHz, Encoding encoding = Encoding::FloatWav,
                const EncoderSettings& settings = {});
    ~AudioWriter();
    AudioWriter(const AudioWriter&) = delete;
    AudioWriter& operator=(const AudioWriter&) = delete;

    /// Whole frames, interleaved.
    void write(std::span<const float> samples);
    /// For a stereo file.
    void write(std::span<const StereoFrame> frames);
    /// Completes the header and closes the file. Call it last: the destructor cannot report a failure.
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cuestack
