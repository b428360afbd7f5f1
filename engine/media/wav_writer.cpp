#include "engine/media/wav_writer.h"

#include "engine/media/native_file.h"

#include <cerrno>

namespace cuestack {

struct WavWriter::State {
    SoundFile file;

    [[noreturn]] void fail() const {
        const bool system = sf_error(file.get()) == SF_ERR_SYSTEM;
        throw AudioFileError(system ? std::generic_category().message(errno) : sf_strerror(file.get()));
    }
};

WavWriter::WavWriter(const std::filesystem::path& path, int channels, int rateHz) : state_(std::make_unique<State>()) {
    // Unlike its WAV writer, libsndfile's RF64 writer adds no PEAK chunk, which would hold the time of day.
    SF_INFO format{.samplerate = rateHz, .channels = channels, .format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
    state_->file = openSoundFile(path, SFM_WRITE, format);
    sf_command(state_->file.get(), SFC_RF64_AUTO_DOWNGRADE, nullptr, SF_TRUE);
}

WavWriter::~WavWriter() = default;

void WavWriter::write(std::span<const float> samples) {
    const auto count = static_cast<sf_count_t>(samples.size());
    if (sf_write_float(state_->file.get(), samples.data(), count) != count) state_->fail();
}

void WavWriter::write(std::span<const StereoFrame> frames) {
    static_assert(sizeof(StereoFrame) == 2 * sizeof(float));
    if (!frames.empty()) write(std::span<const float>(&frames.front().left, 2 * frames.size()));
}

void WavWriter::finish() {
    sf_command(state_->file.get(), SFC_UPDATE_HEADER_NOW, nullptr, 0);
    if (sf_error(state_->file.get()) != SF_ERR_NO_ERROR) state_->fail();
    if (sf_close(state_->file.release()) != 0) throw AudioFileError(std::generic_category().message(errno));
}

} // namespace cuestack
