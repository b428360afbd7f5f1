#include "engine/playback/shared/parameter_state.h"

#include "engine/catalog/queries/parameter_values.h"
#include "engine/playback/api/random.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace cuestack::playback {
namespace {

using Rules = ParameterState::Rules;

/// From 0 to 1. A sine and a triangle start in the middle, on their way up.
double lfoAt(LfoShape shape, double turns, Random random) noexcept {
    const double whole = std::floor(turns);
    const double phase = turns - whole;
    switch (shape) {
    case LfoShape::Sine: return (1 + std::sin(2 * std::numbers::pi * phase)) / 2;
    case LfoShape::Triangle: return 1 - std::abs(2 * std::fmod(phase + 0.25, 1) - 1);
    case LfoShape::Square: return phase < 0.5 ? 1 : 0;
    case LfoShape::Saw: return phase;
    case LfoShape::Random: break;
    }
    const auto turn = static_cast<std::uint64_t>(whole);
    return std::lerp(random.share(turn), random.share(turn + 1), phase * phase * (3 - 2 * phase));
}

double shareOf(Frames frames, Frames whole) noexcept {
    return frames >= whole ? 1 : static_cast<double>(frames) / static_cast<double>(whole);
}

double envelopeAt(const Rules& rules, Frames sinceStart, std::optional<Frames> sinceStop) noexcept {
    const Frames held = sinceStart - sinceStop.value_or(0);
    const double level = held < rules.attackFrames
                             ? shareOf(held, rules.attackFrames)
                             : std::lerp(1, rules.sustain, shareOf(held - rules.attackFrames, rules.decayFrames));
    // With no release, the stop's own fade is all that is heard.
    return sinceStop && rules.releaseFrames > 0 ? level * (1 - shareOf(*sinceStop, rules.releaseFrames)) : level;
}

} // namespace

Rules Rules::of(const Parameter& parameter) {
    const auto [min, max] = rangeOf(parameter);
    if (!parameter.labels.empty()) return {.min = min, .max = max, .hasLabels = true};
    return {.min = min,
            .max = max,
            .fromDistance = parameter.fromDistance,
            .risePerFrame = parameter.risePerS.value_or(0) / outputRateHz,
            .fallPerFrame = parameter.fallPerS.value_or(0) / outputRateHz,
            .source = parameter.source,
            .lfoShape = parameter.lfoShape,
            .turnsPerFrame = parameter.lfoHz / outputRateHz,
            .seed = hashOfName(parameter.name),
            .attackFrames = framesFromMs(parameter.attackMs),
            .decayFrames = framesFromMs(parameter.decayMs),
            .sustain = parameter.sustainPercent / 100,
            .releaseFrames = framesFromMs(parameter.releaseMs)};
}

double Rules::moved(double from, double to, Frames frames, Frames fade) const noexcept {
    from = clamped(from);
    to = clamped(to);
    if (fade != atOwnRates && !hasLabels) return std::lerp(from, to, shareOf(frames, fade));
    const double rate = to > from ? risePerFrame : fallPerFrame;
    const double reach = rate * static_cast<double>(frames);
    return rate == 0 ? to : std::clamp(to, from - reach, from + reach);
}

Frames Rules::framesToMove(double from, double to, Frames fade) const noexcept {
    if (fade != atOwnRates && !hasLabels) return fade;
    constexpr double longestFrames = 1e15;
    const double way = clamped(to) - clamped(from);
    const double rate = way > 0 ? risePerFrame : fallPerFrame;
    return rate == 0 ? 0 : static_cast<Frames>(std::min(std::ceil(std::abs(way) / rate), longestFrames));
}

double Rules::modulated(const PlayAge& age) const noexcept {
    if (source == ParameterSource::Envelope)
        return std::lerp(min, max, age.sinceStart ? envelopeAt(*this, *age.sinceStart, age.sinceStop) : 1);
    if (!age.sinceStart) return std::midpoint(min, max);
    return std::lerp(min, max,
                     lfoAt(lfoShape, static_cast<double>(*age.sinceStart) * turnsPerFrame, Random(seed ^ age.seed)));
}

} // namespace cuestack::playback
