#include "models/edits/effect_switches.h"

#include "models/edits/bus_edits.h"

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

EffectSwitcher::EffectSwitcher(Document& document) : document_(document) {
    connect(&document, &Document::reset, this, [this] { lastValues_.clear(); });
}

void EffectSwitcher::setOn(BusId bus, const EffectSwitch& effect, bool isOn) {
    const Field<Bus>& field = fieldOf<Bus>(effect.key);
    const Catalog& catalog = document_.catalog();
    const auto [last, isFirst] = lastValues_.try_emplace({bus, &effect}, effect.startingValue);
    if (!isOn) last->second = field.get(catalog.buses[bus]);
    const bool keepsDry = isOn && isFirst && &field == &fieldOf<Bus>("reverb_decay_ms") &&
                          catalog.buses[bus].reverbDryDb == silenceDb &&
                          (!cuesOnBus(catalog, bus).empty() ||
                           std::ranges::count(busTree(catalog), std::optional(bus), &BusInTree::parent) > 0);
    const Value value = isOn ? last->second : Value();
    const QString text = isOn ? Document::tr("Add %1") : Document::tr("Remove %1");
    document_.edit(text.arg(QString(effect.label).toLower()), [&](Catalog& draft) {
        draft.buses.update(bus, [&](Bus& record) {
            field.set(record, value);
            if (keepsDry) record.reverbDryDb = 0;
        });
    });
}

} // namespace cuestack
