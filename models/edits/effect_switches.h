#pragma once

#include "engine/catalog/field_tables.h"
#include "models/document/document.h"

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

/// Switches effects, and remembers what each was last set to, so that a mix can be heard with one and without.
class EffectSwitcher : public QObject {
public:
    explicit EffectSwitcher(Document& document);

    /// One undo step. A first reverb on a bus that has sound of its own keeps that sound too.
    void setOn(BusId bus, const EffectSwitch& effect, bool isOn);

private:
    Document& document_;
    std::map<std::pair<BusId, const EffectSwitch*>, Value> lastValues_;
};

} // namespace cuestack
