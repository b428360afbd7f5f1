#include "engine/playback/bus_directory.h"

#include "engine/catalog/text.h"

namespace cuestack::playback {

bool BusDirectory::update(const Catalog& catalog, bool parameterNamesChanged) {
    bool treeChanged = false;
    bool curvesChanged = parameterNamesChanged;
    catalog.buses.forEachChange(buses_, [&](BusId id, const Bus* old, const Bus* now) {
        treeChanged = treeChanged || !old || !now || old->name != now->name || old->parent != now->parent;
        if (!now) return;
        curvesChanged = curvesChanged || (old && old->curves != now->curves);
        const bool isNew = !entries_.contains(id);
        Entry& entry = entries_[id];
        entry.settings.bus = now->name;
        if (isNew) {
            entry.state.id = id;
            entry.settings.gainDb = entry.state.gainDb = now->gainDb;
            entry.settings.mute = entry.state.mute = now->mute;
            entry.state.follow(0);
        } else {
            change(entry, !old || old->gainDb != now->gainDb ? std::optional(now->gainDb) : std::nullopt,
                   !old || old->mute != now->mute ? std::optional(now->mute) : std::nullopt, {});
        }
    });
    buses_ = catalog.buses;
    if (!treeChanged && !curvesChanged) return false;

    byName_.clear();
    for (auto& [id, entry] : entries_) {
        const Bus* bus = buses_.find(id);
        entry.parent = bus ? catalog.parentOf(id).value_or(masterBusId) : masterBusId;
        if (bus) byName_.emplace(foldCase(bus->name), id);
    }
    sendRoutes();
    return treeChanged;
}

void BusDirectory::setSoloed(std::vector<BusId> soloed) {
    soloed_ = std::move(soloed);
    sendRoutes();
}

bool BusDirectory::isHeard(BusId id) const {
    if (std::ranges::none_of(soloed_, [&](BusId soloed) { return buses_.find(soloed) != nullptr; })) return true;
    for (;; id = entries_.at(id).parent) {
        if (std::ranges::find(soloed_, id) != soloed_.end()) return true;
        if (id == masterBusId) return false;
    }
}

void BusDirectory::sendRoutes() {
    const auto routes = std::make_shared<std::vector<RouteBuses::Route>>();
    for (auto& [id, entry] : entries_) {
        const Bus* bus = buses_.find(id);
        routes->push_back({&entry.state, id == masterBusId ? nullptr : &entries_.at(entry.parent).state, isHeard(id),
                           bus ? parameters_.bind(bus->curves) : std::vector<BoundCurve>()});
    }
    outbox_.send(RouteBuses{routes});
    outbox_.retire(routes);
}

bool BusDirectory::set(const SetBus& command, When at) {
    const std::optional<BusId> id = find(command.bus);
    if (id) change(entries_.at(*id), command.gainDb, command.mute, at);
    return id.has_value();
}

bool BusDirectory::setPaused(std::string_view name, bool paused, When at) {
    const std::optional<BusId> id = find(name);
    if (id) outbox_.send(PauseBus{&entries_.at(*id).state, paused}, at);
    return id.has_value();
}

void BusDirectory::change(Entry& entry, std::optional<double> gainDb, std::optional<bool> mute, When at) {
    if (gainDb && std::isnan(*gainDb)) gainDb.reset();
    if (gainDb) entry.settings.gainDb = std::clamp(*gainDb, silenceDb, maxGainDb);
    if (mute) entry.settings.mute = mute;
    if (gainDb || mute) outbox_.send(UpdateBus{&entry.state, gainDb, mute}, at);
}

std::optional<BusId> BusDirectory::find(std::string_view name) const {
    const auto found = byName_.find(foldCase(name));
    return found == byName_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<SetBus> BusDirectory::settingsOf(std::string_view name) const {
    const std::optional<BusId> id = find(name);
    return id ? std::optional(entries_.at(*id).settings) : std::nullopt;
}

BusState* BusDirectory::stateFor(std::string_view name) {
    return &entries_.at(find(name).value_or(masterBusId)).state;
}

} // namespace cuestack::playback
