#pragma once

#include "engine/playback/bus_mixer.h"
#include "engine/playback/parameter_directory.h"

#include <unordered_map>

namespace cuestack::playback {

/// The controller's view of the buses. A deleted one is kept, feeding the master, for what still sounds on it.
class BusDirectory {
public:
    BusDirectory(Outbox& outbox, const ParameterDirectory& parameters) : outbox_(outbox), parameters_(parameters) {}

    /// True when a name may now find another bus.
    bool update(const Catalog& catalog, bool parameterNamesChanged);
    void setSoloed(std::vector<BusId> soloed);
    bool set(const SetBus& command, When at);
    bool setPaused(std::string_view name, bool paused, When at);

    std::optional<BusId> find(std::string_view name) const;
    std::optional<SetBus> settingsOf(std::string_view name) const;
    /// The master, for a name that no bus has.
    BusState* stateFor(std::string_view name);

private:
    struct Entry {
        BusState state;
        SetBus settings;
        BusId parent = masterBusId;
    };

    void change(Entry& entry, std::optional<double> gainDb, std::optional<bool> mute, When at);
    bool isHeard(BusId id) const;
    void sendRoutes();

    Outbox& outbox_;
    const ParameterDirectory& parameters_;
    std::map<BusId, Entry> entries_;
    std::unordered_map<std::string, BusId> byName_;
    std::vector<BusId> soloed_;
    RecordTable<Bus> buses_;
};

} // namespace cuestack::playback
