#pragma once

#include "models/edits/field_edits.h"

namespace cuestack {

/// Under the wanted name or the nearest free one.
BusId addBus(Catalog& draft, const std::string& wantedName, BusId parent);
/// A bus with a reverb and nothing else, for others to send to.
BusId addReverbBus(Catalog& draft);
/// Refuses a parent whose sound reaches the bus.
void reparentBus(Catalog& draft, BusId bus, BusId parent);
void routeCues(Catalog& draft, const std::vector<CueId>& cues, BusId bus);

struct BusInTree {
    BusId bus{};
    std::optional<BusId> parent;
    int depth = 0;

    bool operator==(const BusInTree&) const = default;
};

/// Every bus, the master first, each followed by all that feed it.
std::vector<BusInTree> busTree(const Catalog& catalog);

/// An effect is on while one of its bus's settings has a value.
struct EffectSwitch {
    const char* key;
    const char* label;
    const char* shortLabel;
};

/// In the order that sound meets them.
std::span<const EffectSwitch> effectSwitches();
/// Whether it is the setting that an effect is on with. Switching on gives it its `startingValue`.
bool switchesEffect(const FieldInfo& field);

} // namespace cuestack
