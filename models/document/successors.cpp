#include "models/document/successors.h"

#include "engine/catalog/text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/bus_edits.h"
#include "models/edits/link_edits.h"
#include "models/edits/parameter_edits.h"
#include "models/edits/stack_edits.h"

#include <unordered_set>

namespace cuestack {
namespace {

/// What a record can be known by after a rename, the surest first.
using Traits = std::vector<std::string>;

std::string cueKey(const Catalog& catalog, const Cue& cue, const std::string& name) {
    return bankKey(catalog.banks[cue.bank]) + '\n' + foldCase(name);
}

template <class Record>
std::string keyIn(const Catalog& catalog, const Record& record) {
    if constexpr (std::is_same_v<Record, Cue>)
        return cueKey(catalog, record, record.name);
    else if constexpr (std::is_same_v<Record, Bank>)
        return bankKey(record);
    else
        return foldCase(record.name);
}

template <class Part>
std::string soundsOf(const std::vector<Part>& parts, std::string Part::*sound) {
    std::string sounds;
    for (const Part& part : parts) sounds += '\n' + part.*sound;
    return sounds;
}

Traits membersAsTraits(const Catalog& catalog, const std::vector<CueId>& cues) {
    Traits traits;
    for (const CueId id : cues) traits.push_back("cue " + keyIn(catalog, catalog.cues[id]));
    return traits;
}

Traits traitsOf(const Catalog& catalog, CueId id) {
    const Cue& cue = catalog.cues[id];
    const std::string sounds = soundsOf(cue.clips, &Clip::file);
    Traits traits;
    for (const std::string& alias : cue.aliases) traits.push_back("name " + cueKey(catalog, cue, alias));
    traits.push_back("name " + keyIn(catalog, cue));
    traits.push_back("moved " + foldCase(cue.name) + sounds);
    traits.push_back("sounds " + cueKey(catalog, cue, {}) + sounds);
    return traits;
}

Traits traitsOf(const Catalog& catalog, BankId id) {
    if (catalog.banks[id].file) return {};
    Traits traits;
    for (const CueId cue : cuesInBank(catalog, id)) traits.push_back("cue " + foldCase(catalog.cues[cue].name));
    if (traits.empty()) traits.emplace_back("empty");
    return traits;
}

Traits traitsOf(const Catalog& catalog, StackId id) {
    const Stack& stack = catalog.stacks[id];
    Traits traits = membersAsTraits(catalog, cuesInStack(catalog, id));
    traits.push_back(stack.tracks.empty() ? "limit " + std::to_string(stack.limit.value_or(-1))
                                          : "tracks" + soundsOf(stack.tracks, &Track::target));
    return traits;
}

Traits traitsOf(const Catalog& catalog, BusId id) {
    const Bus& bus = catalog.buses[id];
    Traits traits = membersAsTraits(catalog, cuesOnBus(catalog, id));
    catalog.buses.forEach([&](BusId, const Bus& other) {
        if (sameName(other.parent, bus.name)) traits.push_back("bus " + foldCase(other.name));
    });
    for (const BusId other : busesLinkedTo<Send>(catalog, id))
        traits.push_back("send " + keyIn(catalog, catalog.buses[other]));
    for (const BusId other : busesLinkedTo<Duck>(catalog, id))
        traits.push_back("duck " + keyIn(catalog, catalog.buses[other]));
    traits.push_back("level " + std::to_string(bus.gainDb) + foldCase(bus.parent));
    return traits;
}

Traits traitsOf(const Catalog& catalog, ParameterId id) {
    Traits traits;
    for (const Subject& user : followersOf(catalog, id)) {
        const CueId* cue = std::get_if<CueId>(&user);
        traits.push_back(cue ? "cue " + keyIn(catalog, catalog.cues[*cue])
                             : "bus " + keyIn(catalog, catalog.buses[std::get<BusId>(user)]));
    }
    traits.push_back("range " + numberText(catalog.parameters[id].min) + ' ' + numberText(catalog.parameters[id].max));
    return traits;
}

Traits traitsOf(const Catalog& catalog, SnapshotId id) {
    const Snapshot& snapshot = catalog.snapshots[id];
    std::string levels;
    for (const SnapshotLevel& level : snapshot.buses)
        levels +=
            '\n' + foldCase(level.bus) + ' ' + numberText(level.gainDb) + ' ' + numberText(level.lowpassHz.value_or(0));
    // Most snapshots name the same few buses, so the names alone say too little.
    return {"levels" + levels, "fade " + numberText(snapshot.fadeMs) + soundsOf(snapshot.buses, &SnapshotLevel::bus)};
}

Traits traitsOf(const Catalog& catalog, ScoreId id) {
    std::string cues;
    for (const ScoreStep& step : catalog.scores[id].steps)
        for (const std::string& cue : step.cues) cues += '\n' + foldCase(cue);
    return {"cues" + cues};
}

Traits traitsOf(const Catalog& catalog, InstrumentId id) {
    const Instrument& instrument = catalog.instruments[id];
    std::string cues = instrument.cue.value_or("");
    for (const Note& note : scaleNotes) cues += '\n' + (instrument.*note.cue).value_or("");
    return {foldCase(cues)};
}

/// The keys of names that have become aliases since `base`, which other cues may have taken.
std::unordered_set<std::string> namesGivenUp(const Catalog& base, const Catalog& later) {
    std::unordered_set<std::string> keys;
    later.cues.forEach([&](CueId, const Cue& cue) {
        for (const std::string& alias : cue.aliases) keys.insert(cueKey(later, cue, alias));
    });
    base.cues.forEach([&](CueId, const Cue& cue) {
        for (const std::string& alias : cue.aliases) keys.erase(cueKey(base, cue, alias));
    });
    return keys;
}

/// Pairs the records that alone have a trait. `gone` are of `base`, and `fresh` of `later`.
template <class Id>
void pairByTraits(const Catalog& base, const std::vector<Id>& gone, const Catalog& later, const std::vector<Id>& fresh,
                  std::map<Id, Id>& pairs) {
    if (gone.empty() || fresh.empty()) return;
    std::unordered_map<std::string, std::optional<Id>> owners;
    for (const Id id : gone)
        for (std::string& trait : traitsOf(base, id))
            if (const auto [owner, isFirst] = owners.try_emplace(std::move(trait), id); !isFirst && owner->second != id)
                owner->second.reset();
    std::vector<std::tuple<std::size_t, Id, Id>> claims;
    for (const Id id : fresh) {
        const Traits traits = traitsOf(later, id);
        for (std::size_t doubt = 0; doubt < traits.size(); ++doubt)
            if (const auto owner = owners.find(traits[doubt]); owner != owners.end() && owner->second)
                claims.emplace_back(doubt, *owner->second, id);
    }
    std::ranges::sort(claims);
    std::unordered_set<Id> paired;
    for (const auto& [doubt, old, now] : claims)
        if (!paired.contains(now) && pairs.emplace(old, now).second) paired.insert(now);
}

} // namespace

std::string bankKey(const Bank& bank) {
    return foldCase(bank.file ? "file " + *bank.file : "name " + bank.name);
}

template <class Record>
std::map<typename Record::Id, typename Record::Id> successors(const Catalog& base, const Catalog& later) {
    using Id = typename Record::Id;
    std::unordered_map<std::string, Id> inBase;
    tableOf<Record>(base).forEach([&](Id id, const Record& record) { inBase.emplace(keyIn(base, record), id); });
    std::unordered_set<std::string> givenUp;
    if constexpr (std::is_same_v<Record, Cue>) givenUp = namesGivenUp(base, later);

    std::map<Id, Id> pairs;
    std::vector<Id> fresh;
    tableOf<Record>(later).forEach([&](Id id, const Record& record) {
        const auto old = inBase.find(keyIn(later, record));
        bool isSame = old != inBase.end();
        if constexpr (std::is_same_v<Record, Cue>)
            if (isSame && givenUp.contains(old->first))
                isSame = std::ranges::equal(record.clips, base.cues[old->second].clips, {}, &Clip::file, &Clip::file);
        if (!isSame || !pairs.emplace(old->second, id).second) fresh.push_back(id);
    });
    std::vector<Id> gone = tableOf<Record>(base).ids();
    std::erase_if(gone, [&](Id id) { return pairs.contains(id); });
    pairByTraits(base, gone, later, fresh, pairs);
    return pairs;
}

template std::map<BankId, BankId> successors<Bank>(const Catalog&, const Catalog&);
template std::map<CueId, CueId> successors<Cue>(const Catalog&, const Catalog&);
template std::map<StackId, StackId> successors<Stack>(const Catalog&, const Catalog&);
template std::map<BusId, BusId> successors<Bus>(const Catalog&, const Catalog&);
template std::map<ParameterId, ParameterId> successors<Parameter>(const Catalog&, const Catalog&);
template std::map<SnapshotId, SnapshotId> successors<Snapshot>(const Catalog&, const Catalog&);
template std::map<ScoreId, ScoreId> successors<Score>(const Catalog&, const Catalog&);
template std::map<InstrumentId, InstrumentId> successors<Instrument>(const Catalog&, const Catalog&);

} // namespace cuestack
