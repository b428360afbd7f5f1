#pragma once

#include "engine/catalog/records.h"

#include <span>

namespace cuestack {

/// An effect is on while one of its bus's settings has a value.
struct EffectSwitch {
    const char* key;
    const char* label;
    const char* shortLabel;
    double startingValue; ///< Plainly audible, and safe.
};

/// In the order that sound meets them.
std::span<const EffectSwitch> effectSwitches();
/// What switching on gives a setting that can be off; nothing for any other.
std::optional<double> startingValueOf(const FieldInfo& field);
/// False for the settings of an effect that is off, but for the one that switches it on.
bool hasEffect(const Bus& bus, const Field<Bus>& field);

} // namespace cuestack
