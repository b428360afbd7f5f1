#pragma once

#include "models/edits/field_edits.h"

namespace cuestack {

/// What the snapshot does to the bus, which is nothing if it does not name it.
SnapshotLevel levelIn(const Catalog& catalog, const Snapshot& snapshot, BusId bus);
/// A snapshot names a bus only for as long as it changes it.
void setSnapshotLevel(Catalog& draft, SnapshotId snapshot, BusId bus, const Field<SnapshotLevel>& field,
                      const Entry& entry);

} // namespace cuestack
