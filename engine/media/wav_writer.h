#pragma once

#include "engine/media/audio_file.h"

namespace cuestack {

/// Writes a 32-bit float WAV block by block; past 4 GiB it becomes RF64. The same samples give the same bytes.
/// Every call throws `AudioFileError` when the disk refuses.
class WavWriter {
public:
    /// Replaces the file. `channels` is 1 or 2.
    WavWriter(const std::filesystem::path& path, int channels, int rateHz);
    ~WavWriter();
    WavWriter(const WavWriter&) = delete;
    WavWriter& operator=(const WavWriter&) = delete;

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
