#include "engine/playback/shared/shaping.h"

#include "engine/playback/shared/sound_laws.h"

#include <algorithm>

namespace cuestack::playback {
namespace {

void followCurves(Shaping& shaping, std::span<const BoundCurve> curves, const OwnValues& own,
                  std::optional<double> distance) noexcept {
    for (const auto& [parameter, curve] : curves) {
        const ParameterState::Rules& rules = parameter->rules;
        const double value =
            own.find(parameter).value_or(rules.fromDistance && distance ? *distance : parameter->value);
        const double y = curve.at(std::clamp(value, rules.min, rules.max));
        switch (curve.target) {
        case CurveTarget::GainDb: shaping.gainDb += y; break;
        case CurveTarget::Pan: shaping.pan += y; break;
        case CurveTarget::PitchSt: shaping.pitchSt += y; break;
        case CurveTarget::LowpassHz: shaping.lowpassHz = lowerCutoff(shaping.lowpassHz, y);
        }
    }
}

} // namespace

Shaping shapingOfBus(std::span<const BoundCurve> curves) noexcept {
    Shaping shaping;
    followCurves(shaping, curves, {}, std::nullopt);
    return shaping;
}

Shaping shapingOfPlay(const Cue& cue, std::span<const BoundCurve> curves, const Placement& placement,
                      const OwnValues& values, const Listener& listener) noexcept {
    Shaping shaping;
    std::optional<double> distance = cue.space == Space::None ? std::nullopt : placement.distance;
    if (placement.position && cue.space != Space::None) {
        const double x = placement.position->x - listener.position.x;
        const double y = placement.position->y - listener.position.y;
        const double z = cue.space == Space::TwoD ? 0 : placement.position->z - listener.position.z;
        const double length = std::sqrt(x * x + y * y + z * z);
        constexpr double hasNoDirection = 1e-4;
        if (length >= hasNoDirection)
            shaping.pan = (x * listener.right.x + y * listener.right.y + z * listener.right.z) / length;
        distance = distance.value_or(length);
    }
    if (distance && !cue.falloff.empty()) shaping.falloff = valueAt(cue.falloff, *distance);
    followCurves(shaping, curves, values, distance);
    return shaping;
}

} // namespace cuestack::playback
