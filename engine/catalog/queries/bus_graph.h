#pragma once

#include "engine/catalog/catalog.h"

#include <map>

namespace cuestack {

/// Where each bus's sound goes: to its parent, and through its sends.
class BusGraph {
public:
    explicit BusGraph(const Catalog& catalog);

    /// Whether sound on `from` gets to `to`, by parents or sends. A bus reaches itself.
    bool reaches(BusId from, BusId to) const;
    /// The same by parents alone.
    bool feeds(BusId from, BusId to) const;

private:
    std::map<BusId, BusId> parents_;
    std::multimap<BusId, BusId> sends_;
};

} // namespace cuestack
