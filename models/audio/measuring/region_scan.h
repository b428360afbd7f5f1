#pragma once

#include "models/audio/measuring/measured_region.h"
#include "models/audio/measuring/sample_tally.h"

namespace cuestack {

/// Listens to one passage a block at a time, so that a long one can be put aside and taken up again.
/// Every call throws `AudioFileError`, also soon after `abandon` is set.
class RegionScan {
public:
    RegionScan(MeasuredRegion region, const std::filesystem::path& folder, const std::atomic<bool>* abandon);

    /// Reads a block. False once there are no more.
    bool advance();
    Measurements finish();

private:
    void open(const std::filesystem::path& folder, const std::atomic<bool>* abandon);
    void hear(std::span<float> left, std::span<float> right);
    void fade(std::span<float> samples) const;

    MeasuredRegion region_;
    std::unique_ptr<SampleSource> source_;
    std::vector<JoinedChunk> chunks_;
    FrameRange cut_;
    Frames position_ = 0;
    Measurements found_;
    SoundPrinter printer_;
    std::optional<SampleTally> tally_;
    std::optional<LoudnessMeter> meter_;
    std::vector<float> left_;
    std::vector<float> right_;
    std::vector<StereoFrame> interleaved_;
};

} // namespace cuestack
