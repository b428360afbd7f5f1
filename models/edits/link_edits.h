#pragma once

#include "engine/catalog/queries/bus_graph.h"
#include "engine/catalog/record_finder.h"
#include "models/edits/field_edits.h"

/// A link is a `Send` or a `Duck`: an entry in one bus's list that names another bus.
namespace cuestack {

template <class Link>
constexpr std::vector<Link> Bus::*linksOf() {
    if constexpr (std::is_same_v<Link, Send>)
        return &Bus::sends;
    else
        return &Bus::duckedBy;
}

/// All sound ends at the master, so any send from it would feed itself, and any duck would duck its own cause.
template <class Element>
bool canHold(const Subject& owner) {
    return owner != Subject(masterBusId) || !(std::is_same_v<Element, Send> || std::is_same_v<Element, Duck>);
}

/// The place of the bus's link to `other`, if it has one.
template <class Link>
std::optional<std::size_t> findLink(const Catalog& catalog, BusId bus, BusId other) {
    const std::vector<Link>& links = catalog.buses[bus].*linksOf<Link>();
    for (std::size_t index = 0; index < links.size(); ++index)
        if (findsRecord(catalog.buses, links[index].bus, other)) return index;
    return std::nullopt;
}

/// Why the bus cannot have one more link, to `other`; empty when it can. `graph` is the catalog's.
template <class Link>
QString refusalToLink(const Catalog& catalog, const BusGraph& graph, BusId bus, BusId other);

template <class Link>
void addLink(Catalog& draft, BusId bus, BusId other);

} // namespace cuestack
