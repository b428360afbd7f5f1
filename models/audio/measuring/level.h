#pragma once

#include "models/audio/measuring/loudness_meter.h"

#include <QString>

#include <optional>
#include <vector>

namespace cuestack {

/// A sound that peaks under this is silent.
inline constexpr double silentPeakDb = -60;

/// How loud a sound is.
struct Level {
    Loudness loudness;
    double truePeakDb = -HUGE_VAL;

    bool hasLoudness() const { return std::isfinite(loudness.lufs); }
    /// Within the range that the engine gives a gain, the bottom of which is silence.
    Level withGain(double gainDb) const;
};

/// Of a cue's takes: the mean power of those that have a loudness, and the highest peak.
class LevelMean {
public:
    void add(const Level& take);
    /// Nothing when none was added.
    std::optional<Level> level() const;

private:
    std::optional<double> truePeakDb_;
    double power_ = 0;
    int heard_ = 0;
    bool isShort_ = false;
};

/// The middle one, or the quieter of the middle two. There must be one.
double middleLufs(std::vector<double> lufs);

/// "-23.0" or "silent". A sound too brief to be gated has "≈" before its figure.
QString loudnessText(const Level& level);
/// "-1.0", "+0.4", or nothing for silence.
QString truePeakText(const Level& level);
/// To a tenth, with its sign.
QString signedTenths(double decibels);

} // namespace cuestack
