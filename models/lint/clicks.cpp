#include "models/lint/clicks.h"

namespace cuestack {
namespace {

/// A jump clicks when it is this many times the largest nearby.
constexpr float standsOut = 2;
/// -72 dBFS, which no gain brings up to a finding.
constexpr float negligibleJump = 2.5e-4F;

/// The largest step from one sample to the next, going inward.
float steepestFrom(const Excerpt& sound, int channel, Frames frame, Inward inward) {
    const auto way = static_cast<Frames>(inward);
    float steepest = 0;
    for (Frames count = 0; count < sound.maskingFrames(); ++count, frame += way)
        steepest = std::max(steepest, std::abs(sound.at(channel, frame + way) - sound.at(channel, frame)));
    return steepest;
}

/// How far the third sample is from the line through the other two.
float bendOf(float first, float second, float third) {
    return std::abs(third - 2 * second + first);
}

float sharpestIn(const Excerpt& sound, int channel, FrameRange range) {
    float sharpest = 0;
    const Frames end = std::min(range.end, sound.range().end);
    for (Frames frame = std::max(range.start, sound.range().start); frame + 2 < end; ++frame)
        sharpest = std::max(
            sharpest, bendOf(sound.at(channel, frame), sound.at(channel, frame + 1), sound.at(channel, frame + 2)));
    return sharpest;
}

/// A splice can break the slope as well as the level, so it is judged by its bend.
struct Splice {
    const Excerpt& before;
    Frames end;
    const Excerpt& after;
    Frames start;

    float bend(int channel) const {
        const float last = before.at(channel, end - 1);
        const float first = after.at(channel, start);
        return std::max(bendOf(before.at(channel, end - 2), last, first),
                        bendOf(last, first, after.at(channel, start + 1)));
    }
    float sharpestNearby(int channel) const {
        return std::max(sharpestIn(before, channel, {end - before.maskingFrames(), end}),
                        sharpestIn(after, channel, {start, start + after.maskingFrames()}));
    }
};

} // namespace

Excerpt::Excerpt(SampleSource& source, FrameRange range)
    : range_(range), maskingFrames_(source.info().rateHz / 200), left_(range.end - range.start),
      right_(source.info().channels() == 2 ? left_.size() : 0) {
    source.read(range.start, left_, right_);
}

float clickAtCut(const Excerpt& sound, Frames frame, Inward inward) {
    float click = 0;
    for (int channel = 0; channel < sound.channels(); ++channel)
        if (const float jump = std::abs(sound.at(channel, frame));
            jump > negligibleJump && jump > standsOut * steepestFrom(sound, channel, frame, inward))
            click = std::max(click, jump);
    return click;
}

std::optional<Frames> quietCutNear(const Excerpt& sound, Frames frame, Inward inward, Frames reach) {
    for (Frames moved = 1; moved <= reach; ++moved) {
        const Frames candidate = frame + moved * static_cast<Frames>(inward);
        // At a zero crossing one of the two samples is within half a step of silence.
        const auto isQuiet = [&](int channel) {
            return std::abs(sound.at(channel, candidate)) <=
                   std::max(negligibleJump, steepestFrom(sound, channel, candidate, inward) / 2);
        };
        if (isQuiet(0) && isQuiet(sound.channels() - 1)) return candidate;
    }
    return std::nullopt;
}

float clickAtSplice(const Excerpt& before, Frames end, const Excerpt& after, Frames start) {
    const Splice splice{before, end, after, start};
    float click = 0;
    for (int channel = 0; channel < before.channels(); ++channel)
        if (const float bend = splice.bend(channel);
            bend > negligibleJump && bend > standsOut * splice.sharpestNearby(channel))
            click = std::max(click, bend);
    return click;
}

std::optional<FrameRange> quietLoopNear(const Excerpt& aroundEnd, const Excerpt& aroundStart, FrameRange loop,
                                        Frames reach) {
    // The search goes by the sound around the present seam, and what it finds is then judged in its own place.
    constexpr float margin = 0.75F;
    const int lastChannel = aroundEnd.channels() - 1;
    const Splice present{aroundEnd, loop.end, aroundStart, loop.start};
    const auto allowedIn = [&](int channel) {
        return std::max(negligibleJump, margin * standsOut * present.sharpestNearby(channel));
    };
    const std::array allowed{allowedIn(0), allowedIn(lastChannel)};
    const auto isSmooth = [&](FrameRange candidate) {
        if (candidate.start < aroundStart.range().start || candidate.end > aroundEnd.range().end ||
            std::abs(candidate.end - loop.end) > reach)
            return false;
        const Splice splice{aroundEnd, candidate.end, aroundStart, candidate.start};
        return splice.bend(0) <= allowed[0] && splice.bend(lastChannel) <= allowed[1] &&
               clickAtSplice(aroundEnd, candidate.end, aroundStart, candidate.start) == 0;
    };
    // Counts 0, 1, -1, 2, -2 and so on.
    const auto outward = [](Frames count) { return count % 2 == 1 ? (count + 1) / 2 : -count / 2; };
    for (Frames stretch = 0; stretch <= 2 * reach; ++stretch)
        for (Frames slide = 0; slide <= 2 * reach; ++slide) {
            const FrameRange candidate{loop.start + outward(slide), loop.end + outward(slide) + outward(stretch)};
            if (isSmooth(candidate)) return candidate;
        }
    return std::nullopt;
}

} // namespace cuestack
