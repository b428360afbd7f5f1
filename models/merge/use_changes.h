#pragma once

#include "engine/catalog/catalog.h"
#include "models/edits/subjects.h"

#include <map>
#include <set>

namespace cuestack {

/// Finds the records of any kind in one catalog by name. It indexes a kind when first asked about it.
class RecordLookup {
public:
    explicit RecordLookup(Catalog catalog) : catalog_(std::move(catalog)) {}

    const Catalog& catalog() const { return catalog_; }
    Subject find(const KindInfo& kind, const std::string& name);

private:
    Catalog catalog_;
    std::map<const KindInfo*, SubjectFinder> finders_;
};

/// The records that `side` has begun to use since `base`, or whose use it has edited, as with a track's delay.
std::set<Subject> recordsWithChangedUses(const Catalog& base, RecordLookup& side);

/// Does to the uses in `draft` what deleting these records does, but leaves the records. `names` reads the draft's
/// names. A use stays if `deleter`, which lacks the records, still has it or has another record of that name.
void clearUsesOf(const std::set<Subject>& records, Catalog& draft, RecordLookup& names, RecordLookup& deleter);

} // namespace cuestack
