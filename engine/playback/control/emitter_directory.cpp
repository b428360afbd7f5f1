#include "engine/playback/control/emitter_directory.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"

namespace cuestack::playback {

namespace {

[[gnu::always_inline]] inline std::uint64_t hashOfNamesIn(const Play& play) {
    std::uint64_t names = quickHashOf(play.cue);
    if (play.stack) names += 3 * quickHashOf(*play.stack) + 1;
    if (!play.owner.empty()) names += 5 * quickHashOf(play.owner);
    if (!play.scope.empty()) names += 7 * quickHashOf(play.scope);
    return names;
}

/// All of a command that a `MoveEmitter` cannot change, but for its names and parameters.
[[gnu::always_inline]] inline auto settingsOf(const SetEmitter& command) {
    // These stop compiling when a command gains a member, which must then be compared or carried by the move.
    const auto& [name, on, play, intervalMs, intervalJitterMs, fadeMs] = command;
    const auto& [cue, stack, async, priority, loop, gainDb, pan, pitchSt, position, distance, parameters, owner, scope,
                 identity, deadlineMs, fromMs, isCalledOff] = play;
    return std::tie(async, priority, distance, deadlineMs, fromMs, intervalMs, intervalJitterMs, fadeMs);
}

[[gnu::always_inline]] inline bool hasSettings(const SetEmitter& command) {
    return std::apply([](const auto&... setting) { return (setting.has_value() || ...); }, settingsOf(command));
}

} // namespace

/// A game states its emitters in the same order every frame, so the one after the last is tried before any search.
[[gnu::always_inline]] inline const EmitterDirectory::Entry* EmitterDirectory::find(std::string_view name) {
    const auto all = entries_.entries();
    if (likelyPlace_ < all.size() && isSameText(all[likelyPlace_].name, name)) return &all[likelyPlace_++].value;
    const Entry* entry = entries_.find(name);
    if (entry) likelyPlace_ = entry->place + 1;
    return entry;
}

bool EmitterDirectory::set(const SetEmitter& command, const OriginPtr& origin, double ruleGainDb, const When& at) {
    // A statement in full also asks again for a sound that has left the cache.
    constexpr Frames statementLastsFrames = outputRateHz;
    if (!command.on) {
        // An event that switches it off has a line of its own.
        switchOff(command, !origin, at);
        return true;
    }
    if (!outbox_.hasRoomForPlay()) return false;
    const Play& play = command.play;
    const Entry* entry = find(command.emitter);
    const bool onlyMoves = entry && entry->statement && !origin && play.parameters.empty() && !outbox_.isDrafting() &&
                           outbox_.renderedFrames() < entry->statedAt + statementLastsFrames &&
                           entry->names == hashOfNamesIn(play) &&
                           (entry->hasSettings ? entry->settings == settingsOf(command) : !hasSettings(command)) &&
                           (!play.position || isInRange(*play.position));
    if (onlyMoves)
        outbox_.sendMove<MoveEmitter>(at, entry->statement.get(), play.position, finiteTrim(play.gainDb),
                                      finiteTrim(play.pan), finiteTrim(play.pitchSt));
    else
        stateInFull(command, origin, ruleGainDb, at);
    return true;
}

[[gnu::noinline, gnu::cold]] void EmitterDirectory::stateInFull(const SetEmitter& command, const OriginPtr& origin,
                                                                double ruleGainDb, When at) {
    StateEmitter statement = requests_.of(command, seed_);
    AddPlay& request = statement.request;
    request.origin = origin;
    request.ruleGainDb = ruleGainDb;
    // This may bind actions, which may state other emitters, so no entry is held across it.
    awaitMedia_(request);
    Entry& entry = entryFor(command.emitter);
    request.emitter = entry.name;
    if (!std::exchange(entry.isOn, true)) noteSeen(request.marks.emitter);
    forgetStatement(entry);
    if (!origin && command.play.parameters.empty() && !outbox_.isDrafting()) {
        entry.statement = outbox_.pool().share<StateEmitter>(statement);
        entry.statedAt = outbox_.renderedFrames();
        entry.names = hashOfNamesIn(command.play);
        entry.hasSettings = hasSettings(command);
        entry.settings = settingsOf(command);
    }
    outbox_.send(std::move(statement), at);
}

[[gnu::noinline, gnu::cold]] void EmitterDirectory::switchOff(const SetEmitter& command, bool logsSlip, When at) {
    const Tag tag = tagOf(command.emitter);
    StopPlays stop{{.emitter = tag}, framesOf(command.fadeMs), Reason::SwitchedOff};
    Entry* entry = entries_.find(command.emitter);
    const bool wasOn = entry && std::exchange(entry->isOn, false);
    if (entry) forgetStatement(*entry);
    if (noteSeen(tag) && !wasOn && logsSlip) {
        stop.emitter = std::make_shared<const std::string>(command.emitter.substr(0, limits::nameBytes));
        outbox_.retire(stop.emitter);
        stop.origin = requests_.share({.nearest = nearest(command.emitter)});
    }
    outbox_.send(std::move(stop), at);
}

EmitterDirectory::Entry& EmitterDirectory::entryFor(const std::string& name) {
    if (Entry* entry = entries_.find(name)) return *entry;
    if (entries_.isFull()) {
        forgetStatements();
        // Unless that frees much of the room, it would soon have to be done again.
        const bool keepsThoseOn =
            4 * std::ranges::count_if(entries_.entries(), [](const auto& any) { return any.value.isOn; }) <
            3 * std::ssize(entries_.entries());
        entries_.eraseIf([&](const auto& any) { return !keepsThoseOn || !any.value.isOn; });
    }
    const auto place = static_cast<std::uint32_t>(entries_.entries().size());
    Entry& entry = entries_.add(name, {.place = place, .name = std::make_shared<const std::string>(name)});
    outbox_.retire(entry.name);
    return entry;
}

void EmitterDirectory::forgetStatement(Entry& entry) {
    outbox_.retireOnceTaken(std::exchange(entry.statement, nullptr));
}

void EmitterDirectory::forgetStatements() {
    for (auto& named : entries_.entries()) forgetStatement(named.value);
}

bool EmitterDirectory::noteSeen(Tag tag) {
    constexpr std::size_t mostSeen = 65'536;
    if (seen_.size() == mostSeen && !seen_.contains(tag)) seen_.clear();
    return seen_.insert(tag).second;
}

/// A slip leaves most of a name's two ends alone, so only the few names that share the most there are compared in full.
std::string EmitterDirectory::nearest(std::string_view name) const {
    constexpr std::ptrdiff_t mostCompared = 32;
    std::vector<std::pair<std::ptrdiff_t, std::string_view>> ranked;
    ranked.reserve(entries_.entries().size());
    for (const auto& named : entries_.entries()) {
        if (!named.value.isOn) continue;
        const std::string& other = named.name;
        const auto head = std::ranges::mismatch(name, other).in1 - name.begin();
        const auto tail = std::mismatch(name.rbegin(), name.rend(), other.rbegin(), other.rend()).first - name.rbegin();
        ranked.emplace_back(-(head + tail), other);
    }
    const auto last = ranked.begin() + std::min(std::ssize(ranked), mostCompared);
    std::ranges::partial_sort(ranked, last);
    std::vector<std::string_view> candidates;
    for (auto next = ranked.begin(); next != last; ++next) candidates.push_back(next->second);
    return nearestName(name, candidates);
}

} // namespace cuestack::playback
