#include "engine/playback/mixer/clip_choice.h"

#include "engine/playback/shared/sound_laws.h"

#include <algorithm>

namespace cuestack::playback {
namespace {

/// The clip that a Fisher-Yates shuffle leaves at `place`. Undoing its swaps for one place needs no array.
std::size_t clipAtPlace(Random round, std::size_t place, std::size_t clips) noexcept {
    for (std::size_t last = 1; last < clips; ++last) {
        const std::size_t other = round.below(last + 1, last);
        if (place == last)
            place = other;
        else if (place == other)
            place = last;
    }
    return place;
}

std::size_t countOf(const CueSpec& spec) noexcept {
    return spec.parts.empty() ? spec.cue.clips.size() : spec.parts.size();
}

double writtenWeightOf(const CueSpec& spec, std::size_t index) noexcept {
    return spec.parts.empty() ? spec.cue.clips[index].weight : spec.parts[index].spec->cue.weight;
}

/// The first clip whose running total of weights passes this share of the whole. Nothing when no weight is left.
template <class IsBarred>
std::optional<std::size_t> clipByWeight(const CueSpec& spec, double share, const IsBarred& isBarred) noexcept {
    const std::size_t count = countOf(spec);
    bool isWeighted = false;
    if (spec.cue.mode == ClipMode::Random || spec.cue.mode == ClipMode::Scatter)
        for (std::size_t clip = 0; clip < count && !isWeighted; ++clip) isWeighted = writtenWeightOf(spec, clip) > 0;
    const auto weightOf = [&](std::size_t clip) {
        if (isBarred(clip)) return 0.0;
        return isWeighted ? writtenWeightOf(spec, clip) : 1.0;
    };
    double total = 0;
    for (std::size_t clip = 0; clip < count; ++clip) total += weightOf(clip);
    std::optional<std::size_t> chosen;
    double passed = 0;
    for (std::size_t clip = 0; clip < count && passed <= share * total; ++clip) {
        if (weightOf(clip) > 0) chosen = clip;
        passed += weightOf(clip);
    }
    return chosen;
}

} // namespace

std::size_t shuffledClip(Random shuffle, std::uint64_t request, std::size_t clips, bool allowRepeat) noexcept {
    const std::uint64_t round = request / clips;
    const std::size_t place = request % clips;
    const auto clipAt = [&](std::uint64_t inRound, std::size_t atPlace) {
        return clipAtPlace(shuffle.branch(inRound), atPlace, clips);
    };
    if (allowRepeat) return clipAt(round, place);
    if (clips <= 2) return clipAt(0, place);

    // Swapping the first two leaves the last as it was drawn, so no round depends on more than the one before.
    const bool swapsFirstTwo = place < 2 && round > 0 && clipAt(round, 0) == clipAt(round - 1, clips - 1);
    return clipAt(round, swapsFirstTwo ? 1 - place : place);
}

std::size_t weightedClip(const CueSpec& spec, double share, std::optional<std::size_t> before) noexcept {
    const auto isRepeat = [&](std::size_t clip) { return !spec.cue.allowRepeat && clip == before; };
    return clipByWeight(spec, share, isRepeat).value_or(before.value_or(0));
}

std::size_t drawClip(const CueSpec& spec, std::uint64_t request, std::optional<std::size_t> drawnBefore) noexcept {
    switch (spec.cue.mode) {
    case ClipMode::Shuffle:
        return shuffledClip(spec.random.branch(Random::Shuffle), request, countOf(spec), spec.cue.allowRepeat);
    case ClipMode::Cycle: return request % countOf(spec);
    case ClipMode::Random: return weightedClip(spec, spec.random.branch(Random::Weighted).share(request), drawnBefore);
    default: return 0;
    }
}

Reason faultOf(const Clip& clip, const Media& media) noexcept {
    if (media.state() == Media::State::Failed) return Reason::Unreadable;
    const Frames frames = media.knownFrames;
    return frames > 0 && !cutOf(clip, frames) ? Reason::EmptyCut : Reason::None;
}

std::size_t standInFor(std::size_t clip, const CueSpec& spec, std::uint64_t request, std::size_t drawn) noexcept {
    const double share = spec.random.branch(Random::StandIn).share(request);
    const std::size_t next = drawClip(spec, request + 1, drawn);
    const auto isBarred = [&](std::size_t other) {
        return other == clip ||
               (spec.parts.empty() && faultOf(spec.cue.clips[other], *spec.media[other]) != Reason::None);
    };
    const auto isBarredOrNext = [&](std::size_t other) { return other == next || isBarred(other); };
    if (const auto other = clipByWeight(spec, share, isBarredOrNext)) return *other;
    return clipByWeight(spec, share, isBarred).value_or(clip);
}

} // namespace cuestack::playback
