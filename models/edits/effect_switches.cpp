#include "models/edits/effect_switches.h"

#include <algorithm>
#include <array>

namespace cuestack {

std::span<const EffectSwitch> effectSwitches() {
    static constexpr std::array switches{EffectSwitch{"highpass_hz", "High-pass", "HP", 100},
                                         EffectSwitch{"lowpass_hz", "Low-pass", "LP", 5000},
                                         EffectSwitch{"reverb_decay_ms", "Reverb", "Rev", 1500},
                                         EffectSwitch{"limiter_ceiling_db", "Limiter", "Lim", -1}};
    return switches;
}

std::optional<double> startingValueOf(const FieldInfo& field) {
    for (const EffectSwitch& effect : effectSwitches())
        if (field.unsetLabel && std::string_view(field.key) == effect.key) return effect.startingValue;
    return std::nullopt;
}

bool hasEffect(const Bus& bus, const Field<Bus>& field) {
    return startingValueOf(field) || std::ranges::none_of(effectSwitches(), [&](const EffectSwitch& effect) {
               const Field<Bus>& switchField = fieldOf<Bus>(effect.key);
               return std::string_view(switchField.group) == field.group && switchField.get(bus) == Value();
           });
}

} // namespace cuestack
