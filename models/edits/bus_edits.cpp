#include "models/edits/bus_edits.h"

#include "models/base/qt_text.h"
#include "models/edits/effect_switches.h"
#include "models/edits/named_edits.h"

namespace cuestack {
namespace {

/// Sends all that feeds the bus to the one with this name.
void redirectBus(Catalog& draft, BusId bus, const std::string& name) {
    for (const CueId id : cuesOnBus(draft, bus)) draft.cues.update(id, [&](Cue& cue) { cue.bus = name; });
    const RecordFinder buses(draft.buses);
    for (const BusId id : draft.buses.ids())
        if (buses.find(draft.buses[id].parent) == bus) draft.buses.update(id, [&](Bus& child) { child.parent = name; });
}

/// Calls `change(list)` on every list of sends, ducks and snapshot levels.
void changeBusLists(Catalog& draft, const auto& change) {
    for (const BusId id : draft.buses.ids())
        draft.buses.update(id, [&](Bus& bus) {
            change(bus.sends);
            change(bus.duckedBy);
        });
    for (const SnapshotId id : draft.snapshots.ids())
        draft.snapshots.update(id, [&](Snapshot& snapshot) { change(snapshot.buses); });
}

} // namespace

BusId addBus(Catalog& draft, const std::string& wantedName, BusId parent) {
    return addUnderFreeName(draft, Bus{.name = wantedName, .parent = draft.buses[parent].name});
}

BusId addReverbBus(Catalog& draft) {
    const BusId id = addBus(draft, "reverb", masterBusId);
    draft.buses.update(id, [](Bus& bus) { bus.reverbDecayMs = startingValueOf(fieldOf<Bus>("reverb_decay_ms")); });
    return id;
}

void renameBus(Catalog& draft, BusId bus, const QString& typedName) {
    const std::string name = checkedName(typedName);
    if (name == draft.buses[bus].name) return;
    if (bus == masterBusId) throw EditRefused(QObject::tr("The master bus keeps its name."));
    const RecordFinder buses(draft.buses);
    changeBusLists(draft, [&](auto& list) {
        // An entry that named no bus until now gives way, since a list cannot name one twice.
        if (std::ranges::any_of(list, [&](const auto& entry) { return buses.find(entry.bus) == bus; }))
            std::erase_if(list,
                          [&](const auto& entry) { return !buses.find(entry.bus) && namesMatch(entry.bus, name); });
    });
    renameRecord<Bus>(draft, bus, typedName);
}

void removeBus(Catalog& draft, BusId bus) {
    const std::optional<BusId> parent = draft.parentOf(bus);
    if (!parent) throw EditRefused(QObject::tr("The master bus cannot be deleted."));
    const std::string parentName = draft.buses[*parent].name;
    redirectBus(draft, bus, parentName);
    const RecordFinder buses(draft.buses);
    changeBusLists(draft, [&](auto& list) {
        std::erase_if(list, [&](const auto& entry) { return buses.find(entry.bus) == bus; });
    });
    draft.buses.remove(bus);
}

void reparentBus(Catalog& draft, BusId bus, BusId parent) {
    const std::string name = draft.buses[parent].name;
    draft.buses.update(bus, [&](Bus& record) { record.parent = name; });
    refuseBusCycle(draft, bus);
}

void routeCues(Catalog& draft, const std::vector<CueId>& cues, BusId bus) {
    const std::string& name = draft.buses[bus].name;
    for (const CueId id : cues) draft.cues.update(id, [&](Cue& cue) { cue.bus = name; });
}

std::vector<CueId> cuesOnBus(const Catalog& catalog, BusId bus) {
    const RecordFinder buses(catalog.buses);
    std::vector<CueId> cues;
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        if (buses.find(cue.bus) == bus) cues.push_back(id);
    });
    return cues;
}

std::vector<BusInTree> busTree(const Catalog& catalog) {
    std::map<BusId, std::vector<BusId>> children;
    for (const BusId id : catalog.buses.ids())
        if (const std::optional<BusId> parent = catalog.parentOf(id)) children[*parent].push_back(id);

    std::vector<BusInTree> tree;
    for (std::vector<BusInTree> ahead{{masterBusId}}; !ahead.empty();) {
        const BusInTree node = ahead.back();
        ahead.pop_back();
        tree.push_back(node);
        const std::vector<BusId>& feeding = children[node.bus];
        for (auto child = feeding.rbegin(); child != feeding.rend(); ++child)
            ahead.push_back({*child, node.bus, node.depth + 1});
    }
    return tree;
}

} // namespace cuestack
