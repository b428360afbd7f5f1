#pragma once

#include "engine/catalog/queries/bus_graph.h"
#include "engine/catalog/record_finder.h"
#include "engine/playback/control/parameter_directory.h"
#include "engine/playback/control/snapshot_directory.h"

#include <unordered_map>

namespace cuestack::playback {

/// The controller's view of the buses. A deleted one is kept, feeding the master, for what still sounds on it.
class BusDirectory {
public:
    BusDirectory(Outbox& outbox, const ParameterDirectory& parameters, SnapshotDirectory& snapshots)
        : outbox_(outbox), parameters_(parameters), snapshots_(snapshots) {}

    /// True when a name may now find another bus.
    bool update(const Catalog& catalog, bool needsNewPlan);
    void setSoloed(std::vector<BusId> soloed);
    bool set(const SetBus& command, When at);
    bool set(const SetTimeScale& command, When at);
    bool setPaused(std::string_view name, bool paused, When at);

    std::optional<BusId> find(std::string_view name) const;
    std::optional<SetBus> settingsOf(std::string_view name) const;
    /// The master, for a name that no bus has.
    BusState* stateFor(std::string_view name);

private:
    struct Entry {
        BusState state;
        SetBus settings;
        Turn gainSetAt;
        Turn muteSetAt;
        BusId parent = masterBusId;
        std::unique_ptr<Reverb> reverb;
        // By the other bus.
        std::map<BusId, Glide> sends;
        std::map<BusId, DuckGain> ducks;
    };

    void change(Entry& entry, const SetBus& command, When at);
    bool isHeard(BusId id) const;
    Route routeOf(BusId id, Entry& entry);
    void addSends(Route& route, Entry& entry, const Bus& bus);
    void addDucks(Route& route, Entry& entry, const Bus& bus);
    void sendPlan();

    Outbox& outbox_;
    const ParameterDirectory& parameters_;
    SnapshotDirectory& snapshots_;
    std::map<BusId, Entry> entries_;
    RecordFinder<Bus> finder_;
    std::vector<BusId> soloed_;
    RecordTable<Bus> buses_;
    BusGraph graph_{Catalog()};
};

} // namespace cuestack::playback
