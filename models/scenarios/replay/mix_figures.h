#pragma once

#include "models/audio/measuring/loudness_meter.h"
#include "models/base/progress.h"
#include "models/scenarios/replay/replay.h"

#include <QString>

namespace cuestack {

inline constexpr FrameRange allFrames{0, std::numeric_limits<Frames>::max()};

/// Measures the samples of one stretch of a render, as they come.
class LevelGauge {
public:
    struct Wants {
        bool loudness = true;
        bool truePeak = true;
    };

    LevelGauge(FrameRange stretch, Wants wants);

    void add(std::span<const StereoFrame> frames);
    double peakDb() const { return decibelsOf(peak_); }
    // These are silence unless they were wanted.
    double truePeakDb() const { return meter_ ? meter_->truePeakDb() : -HUGE_VAL; }
    Loudness loudness() const { return meter_ ? meter_->integrated() : Loudness(); }

private:
    FrameRange stretch_;
    Frames frame_ = 0;
    float peak_ = 0;
    std::unique_ptr<LoudnessMeter> meter_;
};

struct MixFigures {
    /// An equal share of the length, for plotting.
    struct Slice {
        int voices = 0;
        float peak = 0;
        int losses = 0; ///< Drops and steals.
    };

    Frames frames = 0;
    double peakDb = -HUGE_VAL;
    double truePeakDb = -HUGE_VAL;
    Loudness loudness;
    int voices = 0; ///< The most at once.
    int drops = 0;
    int steals = 0;
    int missing = 0;
    std::vector<Slice> slices;
};

struct MeasureOptions {
    LevelGauge::Wants wants;
    Frames fromFrame = 0;
    int slices = 0;
};

/// Throws `ScenarioError`.
MixFigures measureMix(const Replay& replay, MediaCache& media, const MeasureOptions& options, const Progress& progress);

/// Such as "-3.2 dB", or "silent".
QString levelText(double decibels, const char* unit, int decimals = 1);
/// Marks a loudness that was too short to integrate.
QString mixLoudnessText(Loudness loudness);

} // namespace cuestack
