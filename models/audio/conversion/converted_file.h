#pragma once

#include "engine/media/encoders/audio_writer.h"
#include "models/audio/conversion/foreign_decoder.h"

struct soxr;

namespace cuestack {

/// Writes blocks of any rate and layout as one mono or stereo file. Each call throws `AudioFileError`.
class ConvertedFile {
public:
    ConvertedFile(const std::filesystem::path& wav, int channels, int rateHz, Encoding encoding);

    Frames frames() const { return writtenFrames_ + std::ssize(held_) / channels_; }

    void add(const DecodedBlock& block);
    /// Drops the padding after this many frames.
    void endAt(Frames frame);
    void finish();

private:
    std::vector<float> inOwnChannels(const DecodedBlock& block) const;
    /// With none, what the resampler still holds.
    std::vector<float> resampled(std::span<const float> samples);
    void finishResampling();
    void hold(const std::vector<float>& samples);

    AudioWriter writer_;
    int channels_;
    int rateHz_;
    std::vector<float> held_; ///< The last frames, which may yet turn out to be padding.
    Frames writtenFrames_ = 0;
    std::unique_ptr<soxr, void (*)(soxr*)> resampler_;
    int resampledRateHz_ = 0;
};

} // namespace cuestack
