#include "engine/playback/shared/shaping.h"

#include "engine/playback/shared/sound_laws.h"

#include <cmath>
#include <numbers>

namespace cuestack::playback {

double BoundBlend::gainAt(double value) const noexcept {
    const std::optional<double>& neighbour = value < at ? below : above;
    if (!neighbour || value == at) return 1;
    // The cosine is written as a sine, so that it leaves an exact zero at the neighbour.
    return std::sin(std::max(0.0, (*neighbour - value) / (*neighbour - at)) * std::numbers::pi / 2);
}

PartChoice Readings::read(const ParameterState& parameter, std::size_t depth) const noexcept {
    using Source = PartChoice::Source;
    const ParameterState::Rules& rules = parameter.rules;
    if (const OwnValues::Value* value = own.find(&parameter)) return {.source = Source::Play, .value = value->at(now)};
    if (rules.isModulator()) return {.source = Source::Modulator, .value = rules.modulated(times.ageAt(depth, now))};
    if (rules.fromDistance && distance) return {.source = Source::Distance, .value = rules.clamped(*distance)};
    return {.source = Source::Global, .value = parameter.at(now)};
}

void Readings::locate(Space space, const Placement& placement, const std::optional<Position>& offset,
                      const Listener& listener) noexcept {
    if (space == Space::None) return;
    distance = placement.distance;
    if (!placement.position && !offset) return;
    const Position centre = placement.position.value_or(listener.position);
    const Position aside = offset.value_or(Position());
    const double x = centre.x - listener.position.x + aside.x;
    const double y = centre.y - listener.position.y + aside.y;
    const double z = space == Space::TwoD ? 0 : centre.z - listener.position.z + aside.z;
    const double length = std::sqrt(x * x + y * y + z * z);
    constexpr double hasNoDirection = 1e-4;
    if (length >= hasNoDirection)
        directionPan = (x * listener.right.x + y * listener.right.y + z * listener.right.z) / length;
    distance = distance.value_or(length);
}

Shaping shapingOfBus(std::span<const BoundCurve> curves, Frames now) noexcept {
    if (curves.empty()) return {};
    StartTimes times;
    times.start(0, 0);
    return shapingOfPlay({}, curves, {}, {GivenValues::none, times, now});
}

Shaping shapingOfPlay(std::span<const Point> falloff, std::span<const BoundCurve> curves,
                      std::span<const BoundBlend> blends, const Readings& readings) noexcept {
    Shaping shaping{.pan = readings.directionPan};
    if (readings.distance && !falloff.empty()) shaping.falloff = valueAt(falloff, *readings.distance);
    for (const BoundBlend& blend : blends)
        shaping.blend *= blend.gainAt(readings.read(*blend.parameter, blend.depth).value);
    for (const auto& [parameter, curve, depth] : curves) {
        const double y = curve.at(readings.read(*parameter, depth).value);
        switch (curve.target) {
        case CurveTarget::GainDb: shaping.gainDb += y; break;
        case CurveTarget::Pan: shaping.pan += y; break;
        case CurveTarget::PitchSt: shaping.pitchSt += y; break;
        case CurveTarget::LowpassHz: shaping.lowpassHz = lowerCutoff(shaping.lowpassHz, y);
        }
    }
    return shaping;
}

} // namespace cuestack::playback
