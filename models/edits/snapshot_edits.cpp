#include "models/edits/snapshot_edits.h"

#include "engine/catalog/text.h"
#include "models/qt_text.h"

namespace cuestack {
namespace {

auto findLevel(auto& levels, const Bus& bus) {
    return std::ranges::find_if(levels, [&](const SnapshotLevel& level) { return sameName(level.bus, bus.name); });
}

SnapshotId addUnderFreeName(Catalog& draft, Snapshot snapshot) {
    snapshot.name = freeName(checkedName(toQt(snapshot.name)),
                             [&](const std::string& name) { return draft.findSnapshot(name).has_value(); });
    return draft.snapshots.add(std::move(snapshot));
}

} // namespace

SnapshotId addSnapshot(Catalog& draft, const std::string& wantedName) {
    // The format's default is a cut, which is rarely what a mix wants.
    return addUnderFreeName(draft, {.name = wantedName, .fadeMs = 300});
}

SnapshotId duplicateSnapshot(Catalog& draft, SnapshotId snapshot) {
    return addUnderFreeName(draft, draft.snapshots[snapshot]);
}

void renameSnapshot(Catalog& draft, SnapshotId snapshot, const QString& typedName) {
    const std::string name = checkedName(typedName);
    if (draft.findSnapshot(name).value_or(snapshot) != snapshot)
        throw EditRefused(Document::tr("There is already a snapshot %1.").arg(toQt(inQuotes(name))));
    draft.snapshots.update(snapshot, [&](Snapshot& record) { record.name = name; });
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
