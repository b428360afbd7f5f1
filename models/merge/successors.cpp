#include "models/merge/successors.h"

#include "engine/catalog/record_finder.h"
#include "models/edits/bank_edits.h"
#include "models/edits/bus_edits.h"
#include "models/edits/link_edits.h"
#include "models/edits/stack_edits.h"
#include "models/edits/uses.h"

#include <unordered_set>

namespace cuestack {
namespace {

/// What a record can be known by where its aliases do not tell, the surest first.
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

/// Equal for a record's name or alias in two readings, however it is spelt.
template <class Record>
std::string nameTrait(const Catalog& catalog, const Record& record, const std::string& name) {
    if constexpr (std::is_same_v<Record, Cue>)
        return "name " + cueKey(catalog, record, matchKey(name));
    else
        return "name " + matchKey(name);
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
    return {"moved " + foldCase(cue.name) + sounds, "sounds " + cueKey(catalog, cue, {}) + sounds};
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
    Traits traits = membersAsTraits(catalog, usersOf<Cue>(catalog, id));
    traits.push_back(stack.tracks.empty() ? "limit " + std::to_string(stack.limit.value_or(-1))
                                          : "tracks" + soundsOf(stack.tracks, &Track::target));
    return traits;
}

Traits traitsOf(const Catalog& catalog, BusId id) {
    const Bus& bus = catalog.buses[id];
    Traits traits = membersAsTraits(catalog, usersOf<Cue>(catalog, id));
    catalog.buses.forEach([&](BusId, const Bus& other) {
        if (findsRecord(catalog.buses, other.parent, id)) traits.push_back("bus " + foldCase(other.name));
    });
    for (const BusId other : usersOf<Bus>(catalog, id, "sends"))
        traits.push_back("send " + keyIn(catalog, catalog.buses[other]));
    for (const BusId other : usersOf<Bus>(catalog, id, "ducked_by"))
        traits.push_back("duck " + keyIn(catalog, catalog.buses[other]));
    traits.push_back("level " + std::to_string(bus.gainDb) + foldCase(bus.parent));
    return traits;
}

Traits traitsOf(const Catalog& catalog, ParameterId id) {
    Traits traits;
    for (const Subject& user : usersOf(catalog, id)) {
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

/// The traits of names that have become aliases since `base`, which other records may have taken.
template <class Record>
std::unordered_set<std::string> namesGivenUp(const Catalog& base, const Catalog& later) {
    std::unordered_set<std::string> traits;
    tableOf<Record>(later).forEach([&](auto, const Record& record) {
        for (const std::string& alias : record.aliases) traits.insert(nameTrait(later, record, alias));
    });
    tableOf<Record>(base).forEach([&](auto, const Record& record) {
        for (const std::string& alias : record.aliases) traits.erase(nameTrait(base, record, alias));
    });
    return traits;
}

/// Whether a record that has the key of `old`, under a name that was given up, is that record all the same.
template <class Record>
bool isPlainlyTheSame([[maybe_unused]] const Record& old, [[maybe_unused]] const Record& now) {
    if constexpr (std::is_same_v<Record, Cue>)
        return std::ranges::equal(old.clips, now.clips, {}, &Clip::file, &Clip::file);
    else if constexpr (std::is_same_v<Record, Bank>)
        return now.file.has_value();
    else
        return false;
}

/// Calls `visit(doubt, trait)` for its aliases, then its name, then the rest.
template <class Record, class Visit>
void forEachTrait(const Catalog& catalog, typename Record::Id id, const Visit& visit) {
    const Record& record = tableOf<Record>(catalog)[id];
    for (const std::string& alias : record.aliases) visit(0, nameTrait(catalog, record, alias));
    std::size_t doubt = 1;
    visit(doubt, nameTrait(catalog, record, record.name));
    for (const std::string& trait : traitsOf(catalog, id)) visit(++doubt, trait);
}

/// Pairs the records that alone have a trait. `gone` are of `base`, and `fresh` of `later`.
template <class Record, class Id>
void pairByTraits(const Catalog& base, const std::vector<Id>& gone, const Catalog& later, const std::vector<Id>& fresh,
                  std::map<Id, Id>& pairs) {
    if (gone.empty() || fresh.empty()) return;
    std::unordered_map<std::string, std::optional<Id>> owners;
    for (const Id id : gone)
        forEachTrait<Record>(base, id, [&](std::size_t /*doubt*/, const std::string& trait) {
            if (const auto [owner, isFirst] = owners.try_emplace(trait, id); !isFirst && owner->second != id)
                owner->second.reset();
        });
    std::vector<std::tuple<std::size_t, Id, Id>> claims;
    for (const Id id : fresh)
        forEachTrait<Record>(later, id, [&](std::size_t doubt, const std::string& trait) {
            if (const auto owner = owners.find(trait); owner != owners.end() && owner->second)
                claims.emplace_back(doubt, *owner->second, id);
        });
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
    const std::unordered_set<std::string> givenUp = namesGivenUp<Record>(base, later);

    std::map<Id, Id> pairs;
    std::vector<Id> fresh;
    tableOf<Record>(later).forEach([&](Id id, const Record& record) {
        const auto old = inBase.find(keyIn(later, record));
        bool isSame = old != inBase.end();
        if (isSame && !givenUp.empty() && givenUp.contains(nameTrait(later, record, record.name)))
            isSame = isPlainlyTheSame(tableOf<Record>(base)[old->second], record);
        if (!isSame || !pairs.emplace(old->second, id).second) fresh.push_back(id);
    });
    std::vector<Id> gone = tableOf<Record>(base).ids();
    std::erase_if(gone, [&](Id id) { return pairs.contains(id); });
    pairByTraits<Record>(base, gone, later, fresh, pairs);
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
