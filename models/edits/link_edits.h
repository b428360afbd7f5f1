#pragma once

#include "engine/catalog/queries/bus_graph.h"
#include "models/edits/field_edits.h"

/// A link is a `Send` or a `Duck`: an entry in one bus's list that names another bus.
namespace cuestack {

template <class Link>
auto& linksOf(auto& bus) {
    if constexpr (std::is_same_v<Link, Send>)
        return bus.sends;
    else
        return bus.duckedBy;
}

template <class Link>
QString linkWord() {
    return std::is_same_v<Link, Send> ? QObject::tr("send") : QObject::tr("duck");
}

/// Why the bus cannot have one more link, to `other`; empty when it can. `graph` is the catalog's.
template <class Link>
QString refusalToLink(const Catalog& catalog, const BusGraph& graph, BusId bus, BusId other);

template <class Link>
void addLink(Catalog& draft, BusId bus, BusId other);
/// Another bus is refused as it would be for a new link.
template <class Link>
void setLinkField(Catalog& draft, BusId bus, std::size_t index, const Field<Link>& field, const Entry& entry);
template <class Link>
void removeLink(Catalog& draft, BusId bus, std::size_t index);

/// The buses that have a link to this one.
template <class Link>
std::vector<BusId> busesLinkedTo(const Catalog& catalog, BusId bus);

} // namespace cuestack
