#pragma once

#include "engine/catalog/records.h"
#include "engine/dsp/clip_reader.h"
#include "engine/media/codecs/audio_file.h"
#include <algorithm>
#include <limits>

namespace cuestack::playback {

inline constexpr Frames rampFrames = 5 * outputRateHz / 1000;
inline constexpr Frames glideFrames = 10 * outputRateHz / 1000;
inline constexpr Frames attackFrames = 20 * outputRateHz / 1000;
/// Between the shots of an emitter or a scatter.
inline constexpr double shortestIntervalMs = 10;
inline constexpr Frames never = std::numeric_limits<Frames>::max();

/// Sums a time and a length, either of which may be `never`.
constexpr Frames laterBy(Frames frame, Frames frames) noexcept {
    return frame == never || frames == never ? never : frame + frames;
}

/// The frames that a stop takes: the fade asked for, else the cue's, and never less than the ramp.
constexpr Frames stopFrames(std::optional<Frames> asked, Frames cueFadeOut) noexcept {
    return std::max(rampFrames, asked.value_or(cueFadeOut));
}

/// Clamped to the range of a gain, the bottom of which is silence.
float gainFromDb(double gainDb) noexcept;
/// Of two low-passes the lower holds. Nothing when neither is below `openLowpassHz`.
std::optional<double> lowerCutoff(std::optional<double> aHz, std::optional<double> bHz) noexcept;
/// The pan law, for a pan that is clamped to its range.
StereoFrame panGains(double pan, bool stereo) noexcept;
/// Front, back, centre, LFE, left and right, folded to two sides.
StereoFrame foldedGains(std::span<const double, 6> weights) noexcept;

/// The part of a file of this length that plays. Nothing when the cuts leave no frame.
std::optional<FrameRange> cutOf(const Clip& clip, Frames fileFrames) noexcept;
/// A clip's markers, held to the file as it really is. Nothing when the cuts leave no frame.
std::optional<ClipRegion> regionOf(const Clip& clip, const AudioInfo& file) noexcept;

/// Where `clip`, which stood at `index`, is in an edited list. One file may be there many times, cut differently.
std::optional<std::size_t> followClip(const Clip& clip, std::size_t index, std::span<const Clip> edited) noexcept;

} // namespace cuestack::playback
