#include "models/edits/bus_edits.h"

#include "models/edits/record_edits.h"

#include <array>
#include <map>

namespace cuestack {

BusId addBus(Catalog& draft, const std::string& wantedName, BusId parent) {
    return addRecord(draft, Bus{.name = wantedName, .parent = draft.buses[parent].name});
}

BusId addReverbBus(Catalog& draft) {
    return addRecord(draft, Bus{.name = "reverb", .reverbDecayMs = fieldOf<Bus>("reverb_decay_ms").startingValue});
}

void reparentBus(Catalog& draft, BusId bus, BusId parent) {
    setFieldOfEach(draft, {bus}, fieldOf<Bus>("parent"), {draft.buses[parent].name}, draft);
}

void routeCues(Catalog& draft, const std::vector<CueId>& cues, BusId bus) {
    setFieldOfEach(draft, cues, fieldOf<Cue>("bus"), {draft.buses[bus].name}, draft);
}

std::vector<BusInTree> busTree(const Catalog& catalog) {
    std::map<BusId, std::vector<BusId>> children;
    for (const BusId id : catalog.buses.ids())
        if (const std::optional<BusId> parent = catalog.parentOf(id)) children[*parent].push_back(id);

    std::vector<BusInTree> tree;
    for (std::vector<BusInTree> ahead{{masterBusId}}; !ahead.empty();) {
        const BusInTree node = ahead.back();
        ahead.pop_back();
        tree.push_back(node);
        const std::vector<BusId>& feeding = children[node.bus];
        for (auto child = feeding.rbegin(); child != feeding.rend(); ++child)
            ahead.push_back({*child, node.bus, node.depth + 1});
    }
    return tree;
}

std::span<const EffectSwitch> effectSwitches() {
    static constexpr std::array switches{
        EffectSwitch{"highpass_hz", "High-pass", "HP"}, EffectSwitch{"lowpass_hz", "Low-pass", "LP"},
        EffectSwitch{"reverb_decay_ms", "Reverb", "Rev"}, EffectSwitch{"limiter_ceiling_db", "Limiter", "Lim"}};
    return switches;
}

bool switchesEffect(const FieldInfo& field) {
    return std::ranges::any_of(effectSwitches(),
                               [&](const EffectSwitch& effect) { return &field == &fieldOf<Bus>(effect.key); });
}

} // namespace cuestack
