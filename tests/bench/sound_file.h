#pragma once

#include "engine/media/encoders/audio_writer.h"

namespace cuestack::bench {

inline void writeMono(const std::filesystem::path& file, std::span<const float> samples, int rateHz = outputRateHz,
                      Encoding encoding = Encoding::FloatWav) {
    AudioWriter writer(file, 1, rateHz, encoding);
    writer.write(samples);
    writer.finish();
}

} // namespace cuestack::bench
