#pragma once

#include "engine/catalog/records.h"
#include "engine/media/audio_file.h"
#include "engine/mix/clip_reader.h"
#include "engine/playback/decision.h"

namespace cuestack::playback {

inline constexpr Frames rampFrames = 5 * outputRateHz / 1000;
inline constexpr Frames glideFrames = 10 * outputRateHz / 1000;

/// What a newcomer finds when it is added.
struct Crowd {
    std::optional<int> stackLimit;
    int inStack = 0; ///< Waiting plus sounding.
    int logicalLimit = 0;
    int inEngine = 0;
};

/// Why a newcomer is dropped, or `None`.
constexpr Reason refusalOf(const Crowd& crowd) noexcept {
    if (crowd.stackLimit && crowd.inStack >= *crowd.stackLimit) return Reason::StackFull;
    return crowd.inEngine >= crowd.logicalLimit ? Reason::LogicalFull : Reason::None;
}

/// What becomes of a play whose turn has come.
struct Verdict {
    Event event = Event::Start;
    Reason reason = Reason::None;
};

constexpr Verdict verdictOnTurn(bool mediaIsLoading, bool voiceIsFree) noexcept {
    if (mediaIsLoading) return {Event::Wait, Reason::Loading};
    return voiceIsFree ? Verdict{} : Verdict{Event::Drop, Reason::NoVoice};
}

/// The frames that a stop takes: the fade asked for, else the cue's, and never less than the ramp.
constexpr Frames stopFrames(std::optional<Frames> asked, Frames cueFadeOut) noexcept {
    return std::max(rampFrames, asked.value_or(cueFadeOut));
}

/// Clamped to the range of a gain, the bottom of which is silence.
float gainFromDb(double gainDb) noexcept;
/// The pan law, for a pan that is clamped to its range.
StereoFrame panGains(double pan, bool stereo) noexcept;

/// A clip's markers, held to the file as it really is. Nothing when the cuts leave no frame.
std::optional<ClipRegion> regionOf(const Clip& clip, const AudioInfo& file) noexcept;

/// Where `clip`, which stood at `index`, is in an edited list. One file may be there many times, cut differently.
std::optional<std::size_t> followClip(const Clip& clip, std::size_t index, std::span<const Clip> edited) noexcept;

} // namespace cuestack::playback
