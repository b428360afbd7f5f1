#pragma once

#include "engine/playback/bus_mixer.h"
#include "engine/playback/outbox.h"

#include <unordered_map>

namespace cuestack::playback {

/// The controller's view of the buses. A deleted one is kept, feeding the master, for what still sounds on it.
class BusDirectory {
public:
    explicit BusDirectory(Outbox& outbox) : outbox_(outbox) {}

    /// True when a name may now find another bus.
    bool update(const Catalog& catalog);
    void setSoloed(std::vector<BusId> soloed);
    bool set(const SetBus& command, When at);

    std::optional<SetBus> settingsOf(std::string_view name) const;
    /// The master, for a name that no bus has.
    BusState* stateFor(std::string_view name);

private:
    struct Entry {
        BusState state;
        SetBus settings;
        BusId parent = masterBusId;
    };

    std::optional<BusId> find(std::string_view name) const;
    void change(Entry& entry, std::optional<double> gainDb, std::optional<bool> mute, When at);
    bool isHeard(BusId id) const;
    void sendRoutes();

    Outbox& outbox_;
    std::map<BusId, Entry> entries_;
    std::unordered_map<std::string, BusId> byName_;
    std::vector<BusId> soloed_;
    RecordTable<Bus> buses_;
};

} // namespace cuestack::playback
