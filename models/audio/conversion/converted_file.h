#pragma once

#include "engine/devices/rate_converter.h"
#include "engine/media/encoders/audio_writer.h"
#include "models/audio/conversion/foreign_decoder.h"

#include <optional>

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
    void resample(std::span<const float> samples);
    void finishResampling();
    void hold(const std::vector<float>& samples);

    AudioWriter writer_;
    int channels_;
    int rateHz_;
    std::vector<float> held_; ///< The last frames, which may yet turn out to be padding.
    Frames writtenFrames_ = 0;
    std::optional<RateConverter> resampler_;
    int resampledRateHz_ = 0;
    Frames resampledFrames_ = 0;   ///< Given to `resampler_`.
    Frames framesAtResampler_ = 0; ///< The file's length when that began.
};

} // namespace cuestack
