#include "engine/playback/shared/sound_length.h"

#include <cmath>

namespace cuestack::playback {
namespace {

std::optional<double> lengthMsOf(const Clip& clip, const Media& media) noexcept {
    if (!media.isKnown()) return std::nullopt;
    const std::optional<FrameRange> cut = cutOf(clip, media.knownFrames);
    return cut ? 1000 * static_cast<double>(cut->end - cut->start) / media.knownRateHz : 0;
}

std::optional<double> atPitch(std::optional<double> ms, double pitchSt) noexcept {
    return ms ? std::optional(*ms / std::exp2(pitchSt / 12)) : std::nullopt;
}

/// With its delay. A part's spec holds the sum of the pitches above it.
std::optional<double> lengthMsWithin(const CueSpec& whole, const CueSpec& part, double addedSt) noexcept {
    const std::optional<double> ms =
        atPitch(lengthMsOf(part, std::nullopt, addedSt), part.cue.pitchSt - whole.cue.pitchSt);
    return ms ? std::optional(*ms + part.cue.delayMs * std::exp2((whole.cue.pitchSt + addedSt) / 12)) : std::nullopt;
}

} // namespace

std::optional<double> lengthMsOf(const CueSpec& spec, std::optional<std::size_t> choice, double addedSt) noexcept {
    const Cue& cue = spec.cue;
    if (spec.fault != Reason::None) return 0;
    if (spec.isFeed) return std::numeric_limits<double>::infinity();
    if (spec.joined) return lengthMsOf(Clip(), *spec.joined);
    if (choice && *choice < spec.media.size()) return lengthMsOf(cue.clips[*choice], *spec.media[*choice]);
    if (choice && *choice < spec.parts.size()) return lengthMsWithin(spec, *spec.parts[*choice].spec, addedSt);
    if (cue.mode == ClipMode::Scatter) return std::numeric_limits<double>::infinity();

    const bool isSequence = cue.mode == ClipMode::Sequence && spec.media.empty();
    const double betweenMs = (cue.gapMs > 0 ? cue.gapMs : -cue.crossfadeMs) * std::exp2((cue.pitchSt + addedSt) / 12);
    double longestMs = 0;
    for (std::size_t index = 0; index < std::max(spec.media.size(), spec.parts.size()); ++index) {
        const std::optional<double> ms =
            atPitch(lengthMsOf(spec, index, addedSt), spec.media.empty() ? 0 : cue.clips[index].pitchSt);
        if (!ms) return std::nullopt;
        const double startMs = isSequence && index > 0 ? std::max(longestMs + betweenMs, 0.0) : 0;
        longestMs = std::max(longestMs, startMs + *ms);
    }
    return longestMs;
}

} // namespace cuestack::playback
