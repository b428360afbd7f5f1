#include "models/edits/snapshot_edits.h"

#include "models/edits/named_edits.h"

namespace cuestack {
namespace {

auto findLevel(auto& levels, const Bus& bus) {
    return std::ranges::find_if(levels, [&](const SnapshotLevel& level) { return sameName(level.bus, bus.name); });
}

} // namespace

SnapshotId addSnapshot(Catalog& draft, const std::string& wantedName) {
    // The format's default is a cut, which is rarely what a mix wants.
    return addUnderFreeName(draft, Snapshot{.name = wantedName, .fadeMs = 300});
}

SnapshotId duplicateSnapshot(Catalog& draft, SnapshotId snapshot) {
    return addUnderFreeName(draft, draft.snapshots[snapshot]);
}

void renameSnapshot(Catalog& draft, SnapshotId snapshot, const QString& typedName) {
    renameUnique<Snapshot>(draft, snapshot, typedName, Document::tr("a snapshot"));
}

SnapshotLevel levelIn(const Snapshot& snapshot, const Bus& bus) {
    const auto level = findLevel(snapshot.buses, bus);
    return level == snapshot.buses.end() ? SnapshotLevel{.bus = bus.name} : *level;
}

void setSnapshotLevel(Catalog& draft, SnapshotId snapshot, BusId bus, const Field<SnapshotLevel>& field,
                      const Entry& entry) {
    draft.snapshots.update(snapshot, [&](Snapshot& record) {
        auto level = findLevel(record.buses, draft.buses[bus]);
        if (level == record.buses.end()) level = record.buses.insert(level, {.bus = draft.buses[bus].name});
        setField(*level, field, entry);
        if (*level == SnapshotLevel{.bus = level->bus}) record.buses.erase(level);
    });
}

std::vector<SnapshotId> snapshotsNaming(const Catalog& catalog, BusId bus) {
    std::vector<SnapshotId> snapshots;
    catalog.snapshots.forEach([&](SnapshotId id, const Snapshot& snapshot) {
        if (findLevel(snapshot.buses, catalog.buses[bus]) != snapshot.buses.end()) snapshots.push_back(id);
    });
    return snapshots;
}

} // namespace cuestack
