#pragma once

#include "models/audio/measuring/lone_cue.h"
#include "models/audio/measuring/measured_region.h"
#include "models/audio/measuring/scan.h"

namespace cuestack {

/// What a `MixScan` of this tree depends on. It names no file for a tree that has no clips.
MeasuredRegion regionOfMix(const SoundNode& tree, const SoundResolver& resolver);

/// Listens to the engine play a cue with parts: at the parameters' defaults, and without the cue's own gain, random
/// spreads, layers or buses. Where there are takes it hears several plays. It finds the level, peaks and outline.
class MixScan final : public Scan {
public:
    MixScan(const SoundNode& tree, const SoundResolver& resolver, const std::filesystem::path& folder);

    bool advance() override;
    Measurements finish() override;

private:
    void startPlay();
    void hear(std::span<const StereoFrame> frames);
    void draw(Extent extent);

    LonePlayer player_;
    int playsLeft_ = 1;
    std::optional<double> passSeconds_; ///< For a sound that may not end by itself.
    Frames frame_ = 0;                  ///< Within the play.
    std::optional<LoudnessMeter> meter_;
    LevelMean mean_;
    Measurements found_{.rateHz = outputRateHz, .channels = 2};
    PeakLevel outline_{.binFrames = quantumFrames, .channels = {{}}};
};

} // namespace cuestack
