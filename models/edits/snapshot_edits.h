#pragma once

#include "models/edits/field_edits.h"

namespace cuestack {

/// Under the wanted name or the nearest free one.
SnapshotId addSnapshot(Catalog& draft, const std::string& wantedName);
SnapshotId duplicateSnapshot(Catalog& draft, SnapshotId snapshot);

/// What the snapshot does to the bus, which is nothing if it does not name it.
SnapshotLevel levelIn(const Catalog& catalog, const Snapshot& snapshot, BusId bus);
/// A snapshot names a bus only for as long as it changes it.
void setSnapshotLevel(Catalog& draft, SnapshotId snapshot, BusId bus, const Field<SnapshotLevel>& field,
                      const Entry& entry);

std::vector<SnapshotId> snapshotsNaming(const Catalog& catalog, BusId bus);

} // namespace cuestack
