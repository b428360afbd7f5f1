#include "models/edits/link_edits.h"

#include "engine/base/limits.h"
#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"

namespace cuestack {
namespace {

template <class Link>
bool hasLinkTo(const Catalog& catalog, BusId bus, BusId other) {
    return std::ranges::any_of(linksOf<Link>(catalog.buses[bus]),
                               [&](const Link& link) { return findsRecord(catalog.buses, link.bus, other); });
}

template <class Link>
void insertLink(Catalog& draft, BusId bus, std::size_t index, Link link) {
    const QString refusal = refusalToLink<Link>(draft, BusGraph(draft), bus, *draft.findBus(link.bus));
    if (!refusal.isEmpty()) throw EditRefused(refusal);
    draft.buses.update(bus, [&](Bus& record) {
        std::vector<Link>& links = linksOf<Link>(record);
        links.insert(links.begin() + static_cast<std::ptrdiff_t>(index), link);
    });
}

} // namespace

template <class Link>
QString refusalToLink(const Catalog& catalog, const BusGraph& graph, BusId bus, BusId other) {
    const Bus& record = catalog.buses[bus];
    const QString name = toQt(record.name);
    const QString otherName = toQt(catalog.buses[other].name);
    const bool isLinked = hasLinkTo<Link>(catalog, bus, other);
    if constexpr (std::is_same_v<Link, Send>) {
        if (isLinked) return QObject::tr("%1 already sends to %2.").arg(name, otherName);
        if (bus == other) return QObject::tr("%1 cannot send to itself.").arg(name);
        if (graph.reaches(other, bus)) return QObject::tr("%1 would feed itself through %2.").arg(name, otherName);
        if (record.sends.size() >= limits::sendsPerBus)
            return QObject::tr("The limit is %1 sends on a bus.").arg(limits::sendsPerBus);
    } else {
        if (isLinked) return QObject::tr("%1 is already ducked by %2.").arg(name, otherName);
        if (graph.feeds(other, bus))
            return QObject::tr("Plays on %1 pass through %2, and would duck themselves.").arg(otherName, name);
        if (record.duckedBy.size() >= limits::ducksPerBus)
            return QObject::tr("The limit is %1 ducks on a bus.").arg(limits::ducksPerBus);
    }
    return {};
}

template <class Link>
void addLink(Catalog& draft, BusId bus, BusId other) {
    Link link{.bus = draft.buses[other].name};
    // A full copy would be a jump of up to 6 dB on what is playing.
    if constexpr (std::is_same_v<Link, Send>) link.gainDb = -12;
    insertLink(draft, bus, linksOf<Link>(draft.buses[bus]).size(), link);
}

template <class Link>
void setLinkField(Catalog& draft, BusId bus, std::size_t index, const Field<Link>& field, const Entry& entry) {
    if (index >= linksOf<Link>(draft.buses[bus]).size()) return;
    Link link = linksOf<Link>(draft.buses[bus])[index];
    setField(link, field, resolved(draft, field, entry));
    if (sameName(link.bus, linksOf<Link>(draft.buses[bus])[index].bus)) {
        draft.buses.update(bus, [&](Bus& record) { linksOf<Link>(record)[index] = link; });
        return;
    }
    removeLink<Link>(draft, bus, index);
    insertLink(draft, bus, index, link);
}

template <class Link>
void removeLink(Catalog& draft, BusId bus, std::size_t index) {
    draft.buses.update(bus, [&](Bus& record) {
        std::vector<Link>& links = linksOf<Link>(record);
        if (index < links.size()) links.erase(links.begin() + static_cast<std::ptrdiff_t>(index));
    });
}

template <class Link>
std::vector<BusId> busesLinkedTo(const Catalog& catalog, BusId bus) {
    std::vector<BusId> buses = catalog.buses.ids();
    std::erase_if(buses, [&](BusId id) { return !hasLinkTo<Link>(catalog, id, bus); });
    return buses;
}

template QString refusalToLink<Send>(const Catalog&, const BusGraph&, BusId, BusId);
template QString refusalToLink<Duck>(const Catalog&, const BusGraph&, BusId, BusId);
template void addLink<Send>(Catalog&, BusId, BusId);
template void addLink<Duck>(Catalog&, BusId, BusId);
template void setLinkField(Catalog&, BusId, std::size_t, const Field<Send>&, const Entry&);
template void setLinkField(Catalog&, BusId, std::size_t, const Field<Duck>&, const Entry&);
template void removeLink<Send>(Catalog&, BusId, std::size_t);
template void removeLink<Duck>(Catalog&, BusId, std::size_t);
template std::vector<BusId> busesLinkedTo<Send>(const Catalog&, BusId);
template std::vector<BusId> busesLinkedTo<Duck>(const Catalog&, BusId);

} // namespace cuestack
