#include "models/audio/measuring/clicks.h"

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

/// A difference of neighbouring samples, scaled so that a step reads as its height.
using Difference = std::span<const float>;
constexpr std::array<float, 3> secondDifference{1, -2, 1};
constexpr std::array<float, 5> fourthDifference{1.F / 3, -4.F / 3, 2, -4.F / 3, 1.F / 3};
/// The second sees a broken slope as well as a step. The fourth sees a small step through a loud, dull sound.
constexpr std::array<Difference, 2> differences{secondDifference, fourthDifference};

/// Frames count from the splice, so those of `before` are negative.
struct Splice {
    const Excerpt& before;
    Frames end;
    const Excerpt& after;
    Frames start;

    /// Over every run of samples within the range.
    float largestIn(FrameRange range, int channel, Difference weights) const {
        float largest = 0;
        for (Frames first = range.start; first + std::ssize(weights) <= range.end; ++first) {
            float sum = 0;
            for (Frames frame = first; const float weight : weights) {
                sum += weight * (frame < 0 ? before.at(channel, end + frame) : after.at(channel, start + frame));
                ++frame;
            }
            largest = std::max(largest, std::abs(sum));
        }
        return largest;
    }
    float jump(int channel, Difference weights) const {
        return largestIn({1 - std::ssize(weights), std::ssize(weights) - 1}, channel, weights);
    }
    float largestNearby(int channel, Difference weights) const {
        const Frames back = std::min(before.maskingFrames(), end - before.range().start);
        const Frames on = std::min(after.maskingFrames(), after.range().end - start);
        return std::max(largestIn({-back, 0}, channel, weights), largestIn({0, on}, channel, weights));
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
        for (const Difference weights : differences)
            if (const float jump = splice.jump(channel, weights);
                jump > negligibleJump && jump > standsOut * splice.largestNearby(channel, weights))
                click = std::max(click, jump);
    return click;
}

std::optional<QuietLoop> quietLoopNear(const Excerpt& aroundEnd, const Excerpt& aroundStart, FrameRange loop,
                                       Frames reach) {
    // Candidates are sifted by the sound around the present seam, and the few that pass are judged in their own place.
    constexpr float margin = 0.75F;
    constexpr float faintJump = 4e-3F;
    struct Sieve {
        int channel;
        Difference weights;
        float hidden;
    };
    std::vector<Sieve> sieves;
    const Splice present{aroundEnd, loop.end, aroundStart, loop.start};
    for (const Difference weights : differences)
        for (int channel = 0; channel < aroundEnd.channels(); ++channel)
            sieves.push_back({channel, weights, margin * standsOut * present.largestNearby(channel, weights)});

    std::optional<QuietLoop> best;
    // Counts 0, 1, -1, 2, -2 and so on.
    const auto outward = [](Frames count) { return count % 2 == 1 ? (count + 1) / 2 : -count / 2; };
    for (Frames stretch = 0; stretch <= 2 * reach; ++stretch)
        for (Frames slide = 0; slide <= 2 * reach; ++slide) {
            const FrameRange moved{loop.start + outward(slide), loop.end + outward(slide) + outward(stretch)};
            if (moved.start < aroundStart.range().start || moved.end > aroundEnd.range().end ||
                std::abs(moved.end - loop.end) > reach)
                continue;
            const Splice splice{aroundEnd, moved.end, aroundStart, moved.start};
            const float toBeat = best ? best->click : faintJump;
            if (std::ranges::any_of(sieves, [&](const Sieve& sieve) {
                    return splice.jump(sieve.channel, sieve.weights) >= std::max(sieve.hidden, toBeat);
                }))
                continue;
            const float click = clickAtSplice(aroundEnd, moved.end, aroundStart, moved.start);
            if (click == 0) return QuietLoop{moved};
            if (click < toBeat) best = {moved, click};
        }
    return best;
}

} // namespace cuestack
