#include "engine/media/audio_writer.h"

#include "engine/media/native_file.h"

#include <cerrno>

namespace cuestack {

struct AudioWriter::State {
    SoundFile file;
    bool isWav = true;

    [[noreturn]] void fail() const {
        const bool system = sf_error(file.get()) == SF_ERR_SYSTEM;
        throw AudioFileError(system ? std::generic_category().message(errno) : sf_strerror(file.get()));
    }
};

AudioWriter::AudioWriter(const std::filesystem::path& path, int channels, int rateHz, Encoding encoding)
    : state_(std::make_unique<State>()) {
    // Unlike its WAV writer, libsndfile's RF64 writer adds no PEAK chunk, which would hold the time of day.
    SF_INFO format{.samplerate = rateHz, .channels = channels, .format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
    if (encoding == Encoding::Pcm16Wav) format.format = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    if (encoding == Encoding::OggVorbis) format.format = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    state_->file = openSoundFile(path, SFM_WRITE, format);
    state_->isWav = encoding != Encoding::OggVorbis;
    SNDFILE* file = state_->file.get();
    double vorbisQuality = 0.7;
    switch (encoding) {
    case Encoding::FloatWav: sf_command(file, SFC_RF64_AUTO_DOWNGRADE, nullptr, SF_TRUE); break;
    // This also scales by 32768 rather than 32767, so that 16-bit samples come out as they went in.
    case Encoding::Pcm16Wav: sf_command(file, SFC_SET_CLIPPING, nullptr, SF_TRUE); break;
    case Encoding::OggVorbis:
        sf_command(file, SFC_SET_VBR_ENCODING_QUALITY, &vorbisQuality, sizeof vorbisQuality);
        break;
    }
}

AudioWriter::~AudioWriter() = default;

void AudioWriter::write(std::span<const float> samples) {
    const auto count = static_cast<sf_count_t>(samples.size());
    if (sf_write_float(state_->file.get(), samples.data(), count) != count) state_->fail();
}

void AudioWriter::write(std::span<const StereoFrame> frames) {
    static_assert(sizeof(StereoFrame) == 2 * sizeof(float));
    if (!frames.empty()) write(std::span<const float>(&frames.front().left, 2 * frames.size()));
}

void AudioWriter::finish() {
    // In an Ogg file this would begin a second stream.
    if (state_->isWav) sf_command(state_->file.get(), SFC_UPDATE_HEADER_NOW, nullptr, 0);
    if (sf_error(state_->file.get()) != SF_ERR_NO_ERROR) state_->fail();
    if (sf_close(state_->file.release()) != 0) throw AudioFileError(std::generic_category().message(errno));
}

} // namespace cuestack
