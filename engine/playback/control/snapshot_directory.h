#pragma once

#include "engine/catalog/record_finder.h"
#include "engine/playback/control/outbox.h"
#include "engine/playback/shared/bus_state.h"

#include <functional>
#include <unordered_map>

namespace cuestack::playback {

/// The controller's view of the snapshots. A deleted one is kept, switched off, for the commands still under way.
class SnapshotDirectory {
public:
    explicit SnapshotDirectory(Outbox& outbox) : outbox_(outbox) {}

    /// True when the mix needs a new plan.
    bool update(const Catalog& catalog);
    bool set(const SetSnapshot& change, When at);
    bool isOn(std::string_view name) const;

    /// Calls `routeOf(name)` for the route of each bus that a snapshot names, or null.
    void addTo(MixPlan& plan, const std::function<Route*(std::string_view)>& routeOf);

private:
    struct Entry {
        SnapshotState state;
        bool isOnAsSent = false;
        Turn setAt;
    };

    Outbox& outbox_;
    RecordTable<Snapshot> snapshots_;
    std::unordered_map<SnapshotId, Entry> entries_;
    RecordFinder<Snapshot> finder_;
};

} // namespace cuestack::playback
