#include "engine/catalog/queries/bus_graph.h"

#include <set>

namespace cuestack {

BusGraph::BusGraph(const Catalog& catalog) {
    catalog.buses.forEach([&](BusId id, const Bus& bus) {
        if (const std::optional<BusId> parent = catalog.parentOf(id)) parents_[id] = *parent;
        for (const Send& send : bus.sends)
            if (const std::optional<BusId> target = catalog.find<Bus>(send.bus)) sends_.emplace(id, *target);
    });
}

bool BusGraph::reaches(BusId from, BusId to) const {
    std::set<BusId> seen;
    for (std::vector<BusId> ahead{from}; !ahead.empty();) {
        const BusId bus = ahead.back();
        ahead.pop_back();
        if (bus == to) return true;
        if (!seen.insert(bus).second) continue;
        if (const auto parent = parents_.find(bus); parent != parents_.end()) ahead.push_back(parent->second);
        for (auto [send, end] = sends_.equal_range(bus); send != end; ++send) ahead.push_back(send->second);
    }
    return false;
}

bool BusGraph::feeds(BusId from, BusId to) const {
    const auto parent = parents_.find(from);
    return from == to || (parent != parents_.end() && feeds(parent->second, to));
}

} // namespace cuestack
