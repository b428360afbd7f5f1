#include "models/workspace/bus_commands.h"

#include "models/document/edit_field.h"
#include "models/edits/bus_edits.h"
#include "models/edits/link_edits.h"
#include "models/edits/list_edits.h"

namespace cuestack {

bool sendBusTo(Document& document, BusId bus, BusId parent) {
    return document.edit(QObject::tr("Route bus"), [&](Catalog& draft) { reparentBus(draft, bus, parent); });
}

QString refusalToSend(const Catalog& catalog, BusId bus, BusId parent) {
    try {
        Catalog draft = catalog;
        reparentBus(draft, bus, parent);
        return {};
    } catch (const EditRefused& refusal) {
        return refusal.what();
    }
}

bool sendCuesTo(Document& document, const std::vector<CueId>& cues, BusId bus) {
    return document.edit(QObject::tr("Set Bus"), [&](Catalog& draft) { routeCues(draft, cues, bus); });
}

bool toggleMute(Document& document, BusId bus) {
    return toggleField(document, {bus}, fieldOf<Bus>("mute"));
}

template <class Link>
bool toggleLink(Document& document, BusId bus, BusId other) {
    const std::optional<std::size_t> link = findLink<Link>(document.catalog(), bus, other);
    const QString text = link ? QObject::tr("Remove %1") : QObject::tr("Add %1");
    return document.edit(text.arg(Schema<Link>::noun), [&](Catalog& draft) {
        link ? removeElement(draft, bus, linksOf<Link>(), *link) : addLink<Link>(draft, bus, other);
    });
}

template bool toggleLink<Send>(Document&, BusId, BusId);
template bool toggleLink<Duck>(Document&, BusId, BusId);

} // namespace cuestack
