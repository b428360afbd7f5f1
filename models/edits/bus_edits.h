#pragma once

#include "models/edits/field_edits.h"

namespace cuestack {

/// Under the wanted name or the nearest free one.
BusId addBus(Catalog& draft, const std::string& wantedName, BusId parent);
/// A bus with a reverb and nothing else, for others to send to.
BusId addReverbBus(Catalog& draft);
/// Its cues, the buses that feed it, and the sends, ducks and snapshots that name it follow.
void renameBus(Catalog& draft, BusId bus, const QString& typedName);
/// Its cues and the buses that fed it go to its parent. What else named it is removed.
void removeBus(Catalog& draft, BusId bus);
/// Refuses a parent whose sound reaches the bus.
void reparentBus(Catalog& draft, BusId bus, BusId parent);
void routeCues(Catalog& draft, const std::vector<CueId>& cues, BusId bus);

/// The cues that name it, and not those that reach it through another bus.
std::vector<CueId> cuesOnBus(const Catalog& catalog, BusId bus);

struct BusInTree {
    BusId bus{};
    std::optional<BusId> parent;
    int depth = 0;

    bool operator==(const BusInTree&) const = default;
};

/// Every bus, the master first, each followed by all that feed it.
std::vector<BusInTree> busTree(const Catalog& catalog);

} // namespace cuestack
