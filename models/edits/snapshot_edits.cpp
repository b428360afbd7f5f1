#include "models/edits/snapshot_edits.h"

#include "engine/catalog/record_finder.h"

namespace cuestack {
namespace {

auto findLevel(auto& levels, const Catalog& catalog, BusId bus) {
    return std::ranges::find_if(levels,
                                [&](const SnapshotLevel& level) { return findsRecord(catalog.buses, level.bus, bus); });
}

} // namespace

SnapshotLevel levelIn(const Catalog& catalog, const Snapshot& snapshot, BusId bus) {
    const auto level = findLevel(snapshot.buses, catalog, bus);
    return level == snapshot.buses.end() ? SnapshotLevel{.bus = catalog.buses[bus].name} : *level;
}

void setSnapshotLevel(Catalog& draft, SnapshotId snapshot, BusId bus, const Field<SnapshotLevel>& field,
                      const Entry& entry) {
    draft.snapshots.update(snapshot, [&](Snapshot& record) {
        auto level = findLevel(record.buses, draft, bus);
        if (level == record.buses.end()) level = record.buses.insert(level, {.bus = draft.buses[bus].name});
        setField(*level, field, entry);
        if (*level == SnapshotLevel{.bus = level->bus}) record.buses.erase(level);
    });
}

} // namespace cuestack
