#include "models/edits/link_edits.h"

#include "engine/base/limits.h"
#include "models/base/qt_text.h"
#include "models/edits/list_edits.h"

namespace cuestack {

template <class Link>
QString refusalToLink(const Catalog& catalog, const BusGraph& graph, BusId bus, BusId other) {
    const Bus& record = catalog.buses[bus];
    const QString name = toQt(record.name);
    const QString otherName = toQt(catalog.buses[other].name);
    const bool isLinked = findLink<Link>(catalog, bus, other).has_value();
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
    insertElement(draft, bus, linksOf<Link>(), link);
}

template QString refusalToLink<Send>(const Catalog&, const BusGraph&, BusId, BusId);
template QString refusalToLink<Duck>(const Catalog&, const BusGraph&, BusId, BusId);
template void addLink<Send>(Catalog&, BusId, BusId);
template void addLink<Duck>(Catalog&, BusId, BusId);

} // namespace cuestack
