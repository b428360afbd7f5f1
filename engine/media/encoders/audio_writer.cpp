#include "engine/media/encoders/audio_writer.h"

#include "engine/media/encoders/flac_loop_tags.h"
#include "engine/media/encoders/vorbis_writer.h"
#include "engine/media/extra_codecs/native_file.h"

#include <cerrno>

namespace cuestack {

struct AudioWriter::State {
    SoundFile file;
    std::optional<VorbisWriter> vorbis; ///< Instead of `file`.
    bool isFlac = false;
    std::filesystem::path path;
    std::optional<FrameRange> loop;

    [[noreturn]] void fail() const {
        const bool system = sf_error(file.get()) == SF_ERR_SYSTEM;
        throw AudioFileError(system ? std::generic_category().message(errno) : sf_strerror(file.get()));
    }
};

AudioWriter::AudioWriter(const std::filesystem::path& path, int channels, int rateHz, Encoding encoding,
                         const EncoderSettings& settings)
    : state_(std::make_unique<State>()) {
    if (encoding == Encoding::OggVorbis) {
        state_->vorbis.emplace(path, channels, rateHz, settings.oggQuality, settings.loop);
        return;
    }
    // Unlike its WAV writer, libsndfile's RF64 writer adds no PEAK chunk, which would hold the time of day.
    SF_INFO format{.samplerate = rateHz, .channels = channels, .format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
    if (encoding == Encoding::Pcm16Wav) format.format = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    if (encoding == Encoding::Flac16) format.format = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
    if (encoding == Encoding::Flac24) format.format = SF_FORMAT_FLAC | SF_FORMAT_PCM_24;
    state_->file = openSoundFile(path, SFM_WRITE, format);
    state_->isFlac = (format.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC;
    state_->path = path;
    state_->loop = settings.loop;
    // Clipping also scales by 32768 rather than 32767, so that 16-bit samples come out as they went in.
    sf_command(state_->file.get(), encoding == Encoding::FloatWav ? SFC_RF64_AUTO_DOWNGRADE : SFC_SET_CLIPPING, nullptr,
               SF_TRUE);
}

AudioWriter::~AudioWriter() = default;

void AudioWriter::write(std::span<const float> samples) {
    if (state_->vorbis) return state_->vorbis->write(samples);
    const auto count = static_cast<sf_count_t>(samples.size());
    if (sf_write_float(state_->file.get(), samples.data(), count) != count) state_->fail();
}

void AudioWriter::write(std::span<const StereoFrame> frames) {
    static_assert(sizeof(StereoFrame) == 2 * sizeof(float));
    if (!frames.empty()) write(std::span<const float>(&frames.front().left, 2 * frames.size()));
}

void AudioWriter::finish() {
    if (state_->vorbis) return state_->vorbis->finish();
    if (!state_->isFlac) sf_command(state_->file.get(), SFC_UPDATE_HEADER_NOW, nullptr, 0);
    if (sf_error(state_->file.get()) != SF_ERR_NO_ERROR) state_->fail();
    if (sf_close(state_->file.release()) != 0) throw AudioFileError(std::generic_category().message(errno));
    if (state_->isFlac && state_->loop) writeFlacLoopTags(state_->path, *state_->loop);
}

} // namespace cuestack
