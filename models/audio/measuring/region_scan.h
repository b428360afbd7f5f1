#pragma once

#include "models/audio/measuring/measured_region.h"
#include "models/audio/measuring/sample_tally.h"
#include "models/audio/measuring/scan.h"

namespace cuestack {

/// Listens to one passage of a file or a join. It throws soon after `abandon` is set.
class RegionScan final : public Scan {
public:
    RegionScan(MeasuredRegion region, const std::filesystem::path& folder, const std::atomic<bool>* abandon);

    bool advance() override;
    Measurements finish() override;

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
