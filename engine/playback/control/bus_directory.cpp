#include "engine/playback/control/bus_directory.h"

#include "engine/playback/control/request_maker.h"

namespace cuestack::playback {
namespace {

/// Whether they differ in more than the gain and mute, which are sent by themselves.
bool routesDiffer(Bus old, const Bus& now) {
    old.gainDb = now.gainDb;
    old.mute = now.mute;
    return old != now;
}

/// Fills in the route's `tailFrames`, and those of the routes on its ways out.
Frames measureTail(Route& route, std::map<const BusState*, Route*>& unmeasured,
                   const std::map<const BusState*, Route*>& all) {
    if (unmeasured.erase(route.bus) == 0) return route.tailFrames;
    Frames beyond = route.parent ? measureTail(*all.at(route.parent), unmeasured, all) : 0;
    for (const Route::Send& send : route.sends)
        if (send.level > 0) beyond = std::max(beyond, measureTail(*all.at(send.to), unmeasured, all));
    return route.tailFrames = beyond + (route.reverbSettings ? route.reverbSettings->tailFrames() : 0) +
                              (route.limiter ? limiterDelayFrames : 0);
}

} // namespace

bool BusDirectory::update(const Catalog& catalog, bool needsNewPlan) {
    bool treeChanged = finder_.update(catalog.buses);
    catalog.buses.forEachChange(buses_, [&](BusId id, const Bus* old, const Bus* now) {
        treeChanged = treeChanged || (old && now && old->parent != now->parent);
        if (!now) return;
        needsNewPlan = needsNewPlan || (old && routesDiffer(*old, *now));
        const bool isNew = !entries_.contains(id);
        Entry& entry = entries_[id];
        entry.settings.bus = now->name;
        if (isNew) {
            entry.state.id = id;
            entry.settings.gainDb = entry.state.gainDb = now->gainDb;
            entry.settings.mute = entry.state.mute = now->mute;
            entry.state.follow(0);
        } else {
            change(entry,
                   {.gainDb = !old || old->gainDb != now->gainDb ? std::optional(now->gainDb) : std::nullopt,
                    .mute = !old || old->mute != now->mute ? std::optional(now->mute) : std::nullopt},
                   {});
        }
    });
    buses_ = catalog.buses;
    if (!treeChanged && !needsNewPlan) return false;

    graph_ = BusGraph(catalog);
    for (auto& [id, entry] : entries_) {
        const Bus* bus = buses_.find(id);
        entry.parent = bus ? catalog.parentOf(id).value_or(masterBusId) : masterBusId;
    }
    sendPlan();
    return treeChanged;
}

void BusDirectory::setSoloed(std::vector<BusId> soloed) {
    soloed_ = std::move(soloed);
    sendPlan();
}

bool BusDirectory::isHeard(BusId id) const {
    if (std::ranges::none_of(soloed_, [&](BusId soloed) { return buses_.find(soloed) != nullptr; })) return true;
    const BusId from = buses_.find(id) ? id : masterBusId;
    return std::ranges::any_of(soloed_, [&](BusId soloed) { return graph_.reaches(from, soloed); });
}

Route BusDirectory::routeOf(BusId id, Entry& entry) {
    static const Bus deleted;
    const Bus& bus = buses_.find(id) ? buses_[id] : deleted;
    if (bus.reverbDecayMs && !entry.reverb) entry.reverb = std::make_unique<Reverb>();
    Route route{.bus = &entry.state,
                .parent = id == masterBusId ? nullptr : &entries_.at(entry.parent).state,
                .isHeard = isHeard(id),
                .curves = parameters_.bind(bus.curves),
                .highpassHz = bus.highpassHz,
                .lowpassHz = bus.lowpassHz,
                .reverb = entry.reverb.get()};
    if (bus.reverbDecayMs)
        route.reverbSettings = {*bus.reverbDecayMs, bus.reverbPredelayMs, bus.reverbDampingHz,
                                gainFromDb(bus.reverbDryDb)};
    if (bus.limiterCeilingDb) route.limiter = {gainFromDb(*bus.limiterCeilingDb), bus.limiterReleaseMs};
    addSends(route, entry, bus);
    addDucks(route, entry, bus);
    return route;
}

/// A send to an unknown bus, or one that is part of a cycle, carries nothing.
void BusDirectory::addSends(Route& route, Entry& entry, const Bus& bus) {
    std::map<BusId, float> levels;
    for (const Send& send : bus.sends) {
        const std::optional<BusId> target = find(send.bus);
        if (!target || graph_.reaches(*target, entry.state.id)) continue;
        levels.emplace(*target, gainFromDb(send.gainDb));
        entry.sends.try_emplace(*target);
    }
    for (auto& [target, gain] : entry.sends) route.sends.push_back({&entries_.at(target).state, &gain, levels[target]});
}

void BusDirectory::addDucks(Route& route, Entry& entry, const Bus& bus) {
    const auto atLeastAGlide = [](double ms) { return std::max(framesFromMs(ms), glideFrames); };
    std::map<BusId, Route::Duck> ducks;
    for (const Duck& duck : bus.duckedBy)
        if (const std::optional<BusId> cause = find(duck.bus))
            ducks.emplace(*cause, Route::Duck{&entries_.at(*cause).state,
                                              &entry.ducks[*cause],
                                              {gainFromDb(duck.gainDb), atLeastAGlide(duck.attackMs),
                                               framesFromMs(duck.holdMs), atLeastAGlide(duck.releaseMs)},
                                              gainFromDb(duck.thresholdDb)});
    for (auto& [cause, gain] : entry.ducks)
        route.ducks.push_back(
            ducks.try_emplace(cause, Route::Duck{.gain = &gain, .rules = {.releaseFrames = glideFrames}})
                .first->second);
}

void BusDirectory::sendPlan() {
    const auto plan = std::make_shared<MixPlan>();
    for (auto& [id, entry] : entries_) plan->routes.push_back(routeOf(id, entry));
    std::map<const BusState*, Route*> routes;
    for (Route& route : plan->routes) routes[route.bus] = &route;
    snapshots_.addTo(*plan, [&](std::string_view name) { return find(name) ? routes.at(stateFor(name)) : nullptr; });
    std::map<const BusState*, Route*> unmeasured = routes;
    for (Route& route : plan->routes) {
        measureTail(route, unmeasured, routes);
        if (!route.ducks.empty() || !route.snapshots.empty()) plan->automated.push_back(route.bus);
    }
    outbox_.send(RouteBuses{plan});
    outbox_.retire(plan);
}

bool BusDirectory::set(const SetBus& command, When at) {
    const std::optional<BusId> id = find(command.bus);
    if (id) change(entries_.at(*id), command, at);
    return id.has_value();
}

bool BusDirectory::set(const SetTimeScale& command, When at) {
    const std::optional<BusId> id = find(command.bus);
    if (!id || std::isnan(command.scale)) return false;
    outbox_.send(ScaleTime{&entries_.at(*id).state, std::clamp(command.scale, leastTimeScale, mostTimeScale),
                           framesOf(command.fadeMs).value_or(0)},
                 at);
    return true;
}

bool BusDirectory::setPaused(std::string_view name, bool paused, When at) {
    const std::optional<BusId> id = find(name);
    if (id) outbox_.send(PauseBus{&entries_.at(*id).state, paused}, at);
    return id.has_value();
}

void BusDirectory::change(Entry& entry, const SetBus& command, When at) {
    const std::optional<bool> mute = command.mute;
    std::optional<double> gainDb;
    if (command.gainDb && !std::isnan(*command.gainDb)) gainDb = finiteTrim(*command.gainDb);
    if (gainDb && outbox_.hasLastWord(entry.gainSetAt, at))
        entry.settings.gainDb = std::clamp(*gainDb, silenceDb, maxGainDb);
    if (mute && outbox_.hasLastWord(entry.muteSetAt, at)) entry.settings.mute = mute;
    if (gainDb || mute) outbox_.send(UpdateBus{&entry.state, gainDb, mute, framesOf(command.fadeMs).value_or(0)}, at);
}

std::optional<BusId> BusDirectory::find(std::string_view name) const {
    return finder_.find(name);
}

std::optional<SetBus> BusDirectory::settingsOf(std::string_view name) const {
    const std::optional<BusId> id = find(name);
    return id ? std::optional(entries_.at(*id).settings) : std::nullopt;
}

BusState* BusDirectory::stateFor(std::string_view name) {
    return &entries_.at(find(name).value_or(masterBusId)).state;
}

} // namespace cuestack::playback
