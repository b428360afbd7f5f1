#pragma once

#include "engine/media/codecs/audio_file.h"

namespace cuestack {

/// libsndfile gives each Ogg stream a random serial number, so the same sound would never give the same bytes.
/// Every call throws `AudioFileError`.
class VorbisWriter {
public:
    /// `quality` is from 0 to 10. More than two channels are in Vorbis's order.
    VorbisWriter(const std::filesystem::path& path, int channels, int rateHz, double quality,
                 const std::optional<FrameRange>& loop);
    ~VorbisWriter();
    VorbisWriter(const VorbisWriter&) = delete;
    VorbisWriter& operator=(const VorbisWriter&) = delete;

    /// Whole frames, interleaved.
    void write(std::span<const float> samples);
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cuestack
