#include "engine/playback/control/snapshot_directory.h"

#include "engine/playback/control/request_maker.h"

#include <set>

namespace cuestack::playback {

bool SnapshotDirectory::update(const Catalog& catalog) {
    bool hasChanged = false;
    catalog.snapshots.forEachChange(snapshots_, [&](SnapshotId id, const Snapshot* /*old*/, const Snapshot* now) {
        hasChanged = true;
        Entry& entry = entries_[id];
        if (!now && std::exchange(entry.isOnAsSent, false)) outbox_.send(SwitchSnapshot{&entry.state, false});
    });
    if (!hasChanged) return false;
    snapshots_ = catalog.snapshots;
    finder_.update(snapshots_);
    // An edit may have put two that are on in one group.
    std::set<std::string> groupsOn;
    snapshots_.forEach([&](SnapshotId id, const Snapshot& snapshot) {
        Entry& entry = entries_.at(id);
        if (!entry.isOnAsSent || !snapshot.group || groupsOn.insert(matchKey(*snapshot.group)).second) return;
        entry.isOnAsSent = false;
        outbox_.send(SwitchSnapshot{&entry.state, false});
    });
    return true;
}

bool SnapshotDirectory::set(const SetSnapshot& change, When at) {
    const std::optional<SnapshotId> found = finder_.find(change.snapshot);
    if (!found) return false;
    const Snapshot& snapshot = snapshots_[*found];
    const auto note = [&](Entry& any, bool isOn) {
        if (outbox_.hasLastWord(any.setAt, at)) any.isOnAsSent = isOn;
    };
    if (change.on && snapshot.group)
        snapshots_.forEach([&](SnapshotId id, const Snapshot& other) {
            if (other.group && namesMatch(*other.group, *snapshot.group)) note(entries_.at(id), false);
        });
    Entry& entry = entries_.at(*found);
    note(entry, change.on);
    constexpr double longestFadeMs = 600'000;
    const Frames fadeFrames = framesOf(change.fadeMs).value_or(framesFromMs(snapshot.fadeMs));
    outbox_.send(SwitchSnapshot{&entry.state, change.on, std::min(fadeFrames, framesFromMs(longestFadeMs))}, at);
    return true;
}

bool SnapshotDirectory::isOn(std::string_view name) const {
    const std::optional<SnapshotId> id = finder_.find(name);
    return id && entries_.at(*id).isOnAsSent;
}

void SnapshotDirectory::addTo(MixPlan& plan, const std::function<Route*(std::string_view)>& routeOf) {
    snapshots_.forEach([&](SnapshotId id, const Snapshot& snapshot) {
        SnapshotState* state = &entries_.at(id).state;
        if (snapshot.group) plan.groupedSnapshots.push_back({state, hashOfName(matchKey(*snapshot.group))});
        for (const SnapshotLevel& level : snapshot.buses)
            if (Route* route = routeOf(level.bus)) route->snapshots.push_back({state, level.gainDb, level.lowpassHz});
    });
}

} // namespace cuestack::playback
