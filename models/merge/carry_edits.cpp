#include "models/merge/carry_edits.h"

#include "engine/base/text.h"
#include "engine/catalog/records.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/merge/carry_comments.h"
#include "models/merge/shared_names.h"
#include "models/merge/successors.h"

namespace cuestack {
namespace {

/// A bank with its cues, and without what differs between two readings of the same files.
struct WholeBank {
    Bank bank;
    std::vector<Cue> cues;

    bool operator==(const WholeBank&) const = default;
};

/// A trigger is known by what it matches, and by how many before it match the same.
struct KeyedTrigger {
    std::string key;
    Trigger trigger;

    bool operator==(const KeyedTrigger&) const = default;
};

std::string keyOf(const KeyedTrigger& keyed) {
    return keyed.key;
}

template <class Record>
std::string keyOf(const Record& record) {
    return foldCase(record.name);
}

/// A send, a duck or a snapshot's level: its list holds at most one for a bus.
template <class Part>
concept KnownByBus = std::same_as<Part, Send> || std::same_as<Part, Duck> || std::same_as<Part, SnapshotLevel>;

template <KnownByBus Part>
std::string keyOf(const Part& part) {
    return foldCase(part.bus);
}

std::string keyOf(const WholeBank& whole) {
    return bankKey(whole.bank);
}

template <class Part>
Part changedOne(const Part& base, const Part& mine, const Part& theirs) {
    return mine == base ? theirs : mine;
}

template <class Record>
Record mergeSettings(const Record& base, const Record& mine, const Record& theirs) {
    if (mine == base) return theirs;
    Record merged = mine;
    for (const Field<Record>& field : fieldsOf<Record>())
        if (field.isSame(mine, base)) field.copy(merged, theirs);
    merged.unknown = changedOne(base.unknown, mine.unknown, theirs.unknown);
    merged.comments = mergeComments(base.comments, mine.comments, theirs.comments);
    return merged;
}

/// Clips and tracks have no names, so they are told apart by their sounds, and only while one side lists the same ones.
template <class Part>
std::vector<Part> mergeParts(const std::vector<Part>& base, const std::vector<Part>& mine,
                             const std::vector<Part>& theirs, std::string Part::*sound) {
    if (mine == base) return theirs;
    const bool isListMine = !std::ranges::equal(base, mine, {}, sound, sound);
    if (isListMine && !std::ranges::equal(base, theirs, {}, sound, sound)) return mine;
    const std::vector<Part>& other = isListMine ? theirs : mine;
    std::multimap<std::string, std::size_t> places;
    for (std::size_t index = 0; index < base.size(); ++index) places.emplace(base[index].*sound, index);
    std::vector<Part> merged = isListMine ? mine : theirs;
    for (Part& part : merged) {
        const auto place = places.lower_bound(part.*sound);
        if (place == places.end() || place->first != part.*sound) continue;
        const std::size_t index = places.extract(place).mapped();
        part = mergeSettings(base[index], isListMine ? part : other[index], isListMine ? other[index] : part);
    }
    const auto wasChanged = [&](const auto& removed) { return other[removed.second] != base[removed.second]; };
    return std::ranges::any_of(places, wasChanged) ? mine : merged;
}

std::vector<std::string> mergeNames(const std::vector<std::string>& base, std::vector<std::string> mine,
                                    const std::vector<std::string>& theirs) {
    if (mine == base) return theirs;
    const auto holds = [](const auto& list, const std::string& alias) { return std::ranges::count(list, alias) > 0; };
    std::erase_if(mine, [&](const std::string& alias) { return holds(base, alias) && !holds(theirs, alias); });
    for (const std::string& alias : theirs)
        if (!holds(base, alias) && !holds(mine, alias)) mine.push_back(alias);
    return mine;
}

/// A curve is known by its parameter and target, and is taken whole from the side that changed it.
std::vector<Curve> mergeCurves(const std::vector<Curve>& base, std::vector<Curve> mine,
                               const std::vector<Curve>& theirs) {
    if (mine == base) return theirs;
    const auto holds = [](const std::vector<Curve>& list, const Curve& curve) {
        return std::ranges::count(list, curve) > 0;
    };
    std::erase_if(mine, [&](const Curve& curve) { return holds(base, curve) && !holds(theirs, curve); });
    for (const Curve& curve : theirs) {
        const auto isMyVersion = [&](const Curve& own) {
            return own.target == curve.target && sameName(own.parameter, curve.parameter) && !holds(base, own);
        };
        if (!holds(base, curve) && std::ranges::none_of(mine, isMyVersion)) mine.push_back(curve);
    }
    return mine;
}

template <class Record>
std::vector<Record> mergeLists(const std::vector<Record>& base, const std::vector<Record>& mine,
                               const std::vector<Record>& theirs);

std::string stepKey(const ScoreStep& step) {
    std::string key = choiceOf(step.kind).key;
    for (const std::string& cue : step.cues) key += '\n' + cue;
    return key;
}

std::string curveKey(const Curve& curve) {
    return choiceOf(curve.target).key + ('\n' + foldCase(curve.parameter));
}

template <class Record>
Record mergeRecord(const Record& base, const Record& mine, const Record& theirs) {
    Record merged = mergeSettings(base, mine, theirs);
    if constexpr (!KnownByBus<Record>) merged.name = changedOne(base.name, mine.name, theirs.name);
    if constexpr (Named<Record>) merged.aliases = mergeNames(base.aliases, mine.aliases, theirs.aliases);
    if constexpr (std::is_same_v<Record, Bus>) {
        merged.sends = mergeLists(base.sends, mine.sends, theirs.sends);
        merged.duckedBy = mergeLists(base.duckedBy, mine.duckedBy, theirs.duckedBy);
    }
    if constexpr (std::is_same_v<Record, Snapshot>) merged.buses = mergeLists(base.buses, mine.buses, theirs.buses);
    const auto mergeList = [&](auto list, const char* key, const auto& keyOfPart, const auto& merge) {
        merged.*list = mergeWithComments(base.*list, mine.*list, theirs.*list, keyOfPart, merge, merged.comments, key);
    };
    const auto mergeBySound = [&](auto list, const char* key, auto sound) {
        mergeList(list, key, sound, [&](const auto&... sides) { return mergeParts(sides..., sound); });
    };
    // Jumps count places, so a score's steps cannot be merged one by one.
    if constexpr (std::is_same_v<Record, Score>)
        mergeList(&Score::steps, "steps", stepKey, changedOne<std::vector<ScoreStep>>);
    if constexpr (std::is_same_v<Record, Stack>) mergeBySound(&Stack::tracks, "tracks", &Track::target);
    if constexpr (std::is_same_v<Record, Cue>) {
        mergeBySound(&Cue::clips, "clips", &Clip::file);
        merged.layers = mergeNames(base.layers, mine.layers, theirs.layers);
        merged.falloff = changedOne(base.falloff, mine.falloff, theirs.falloff);
        merged.panWeights = changedOne(base.panWeights, mine.panWeights, theirs.panWeights);
    }
    if constexpr (requires { merged.curves; }) mergeList(&Record::curves, "curves", curveKey, mergeCurves);
    return merged;
}

KeyedTrigger mergeRecord(const KeyedTrigger& base, const KeyedTrigger& mine, const KeyedTrigger& theirs) {
    return {mine.key, mergeSettings(base.trigger, mine.trigger, theirs.trigger)};
}

WholeBank mergeRecord(const WholeBank& base, const WholeBank& mine, const WholeBank& theirs);

template <class Record>
std::unordered_map<std::string, const Record*> byKey(const std::vector<Record>& records) {
    std::unordered_map<std::string, const Record*> found;
    for (const Record& record : records) found.emplace(keyOf(record), &record);
    return found;
}

/// Whether the records that both lists hold are in the same order.
template <class Record>
bool keepsOrder(const std::unordered_map<std::string, const Record*>& old, const std::vector<Record>& records) {
    std::vector<const Record*> places;
    for (const Record& record : records)
        if (const auto found = old.find(keyOf(record)); found != old.end()) places.push_back(found->second);
    return std::ranges::is_sorted(places);
}

/// A record that the other list lacks stays behind the one that it followed.
template <class Record>
std::vector<Record> inOrderOf(const std::unordered_map<std::string, const Record*>& other,
                              std::vector<Record> records) {
    std::vector<std::pair<const Record*, std::size_t>> places;
    const Record* place = nullptr;
    for (const Record& record : records) {
        if (const auto found = other.find(keyOf(record)); found != other.end()) place = found->second;
        places.emplace_back(place, places.size());
    }
    std::ranges::stable_sort(places, {}, [](const auto& entry) { return entry.first; });
    std::vector<Record> ordered;
    ordered.reserve(records.size());
    for (const auto& entry : places) ordered.push_back(std::move(records[entry.second]));
    return ordered;
}

/// Moves each record from `firstNew` on to just behind the one that it follows in `source`.
template <class Record>
std::vector<Record> behindPredecessors(const std::vector<Record>& records, std::size_t firstNew,
                                       const std::vector<Record>& source) {
    const auto places = byKey(records);
    std::multimap<const Record*, const Record*> followers;
    const Record* predecessor = nullptr;
    for (const Record& record : source) {
        const auto place = places.find(keyOf(record));
        if (place == places.end()) continue;
        if (place->second >= records.data() + firstNew)
            followers.emplace(predecessor, place->second);
        else
            predecessor = place->second;
    }
    std::vector<Record> ordered;
    for (std::size_t index = 0; index <= firstNew; ++index) {
        const Record* leader = index == 0 ? nullptr : &records[index - 1];
        if (leader) ordered.push_back(*leader);
        for (auto [next, end] = followers.equal_range(leader); next != end; ++next) ordered.push_back(*next->second);
    }
    return ordered;
}

/// A record that one side removed stays only if the other changed it.
template <class Record>
std::vector<Record> mergeLists(const std::vector<Record>& base, const std::vector<Record>& mine,
                               const std::vector<Record>& theirs) {
    if (mine == base) return theirs;
    const auto inBase = byKey(base);
    const auto inMine = byKey(mine);
    const auto inTheirs = byKey(theirs);
    const auto isUnchanged = [&](const Record& record) {
        const auto old = inBase.find(keyOf(record));
        return old != inBase.end() && *old->second == record;
    };
    std::vector<Record> merged;
    for (const Record& record : mine) {
        const auto old = inBase.find(keyOf(record));
        const auto other = inTheirs.find(keyOf(record));
        if (other != inTheirs.end())
            merged.push_back(mergeRecord(old == inBase.end() ? Record() : *old->second, record, *other->second));
        else if (!isUnchanged(record))
            merged.push_back(record);
    }
    const std::size_t firstOfTheirs = merged.size();
    for (const Record& record : theirs)
        if (!inMine.contains(keyOf(record)) && !isUnchanged(record)) merged.push_back(record);
    // At the end, a trigger of theirs would overrule all others.
    if (std::is_same_v<Record, KeyedTrigger> && !keepsOrder(inBase, mine))
        return behindPredecessors(merged, firstOfTheirs, theirs);
    // The order of banks decides which cue a name finds, so it is an edit like any other.
    return keepsOrder(inBase, mine) ? inOrderOf(inTheirs, std::move(merged)) : merged;
}

WholeBank mergeRecord(const WholeBank& base, const WholeBank& mine, const WholeBank& theirs) {
    if (theirs.bank.unreadable && mine.cues != base.cues)
        throw EditRefused(QObject::tr("the edits to the bank %1 must wait until the errors in %2 are mended")
                              .arg(toQt(mine.bank.name), toQt(*theirs.bank.file)));
    WholeBank merged{mergeRecord(base.bank, mine.bank, theirs.bank), mergeLists(base.cues, mine.cues, theirs.cues)};
    merged.bank.unreadable = theirs.bank.unreadable;
    merged.bank.unknownInFile = changedOne(base.bank.unknownInFile, mine.bank.unknownInFile, theirs.bank.unknownInFile);
    merged.bank.commentsInFile =
        mergeComments(base.bank.commentsInFile, mine.bank.commentsInFile, theirs.bank.commentsInFile);
    return merged;
}

std::vector<WholeBank> wholeBanks(const Catalog& catalog) {
    std::map<BankId, std::vector<Cue>> cues;
    catalog.cues.forEach([&](CueId, const Cue& cue) { cues[cue.bank].emplace_back(cue).bank = {}; });
    std::vector<WholeBank> banks;
    for (const BankId id : catalog.banksInOrder()) {
        banks.push_back({catalog.banks[id], std::move(cues[id])});
        banks.back().bank.rank = 0;
    }
    return banks;
}

std::vector<Stack> unrankedStacks(const Catalog& catalog) {
    std::vector<Stack> stacks;
    for (const StackId id : catalog.stacksInOrder()) stacks.emplace_back(catalog.stacks[id]).rank = 0;
    return stacks;
}

template <class Record>
std::vector<Record> listed(const RecordTable<Record>& table) {
    std::vector<Record> records;
    table.forEach([&](auto, const Record& record) { records.push_back(record); });
    return records;
}

/// Files list records in the order of their ids, so the same ids are filled again in order.
template <class Record>
void refill(RecordTable<Record>& table, const std::vector<typename Record::Id>& ids, std::vector<Record> records) {
    for (std::size_t index = 0; index < records.size(); ++index)
        table.set(index < ids.size() ? ids[index] : table.nextId(), std::move(records[index]));
    for (std::size_t index = records.size(); index < ids.size(); ++index) table.remove(ids[index]);
}

template <class Record>
void carryTable(const Catalog& base, const Catalog& edited, Catalog& draft) {
    RecordTable<Record>& table = tableOf<Record>(draft);
    refill(table, table.ids(),
           mergeLists(listed(tableOf<Record>(base)), listed(tableOf<Record>(edited)), listed(table)));
}

std::string triggerKey(const Trigger& trigger) {
    return trigger.message.value_or("") + '\0' + trigger.event.value_or("") + '\0' +
           writeJsonLine({.type = Json::Type::Object, .items = trigger.when});
}

std::vector<KeyedTrigger> keyedTriggers(const std::vector<Trigger>& triggers) {
    std::unordered_map<std::string, int> seen;
    std::vector<KeyedTrigger> keyed;
    for (const Trigger& trigger : triggers) {
        const std::string match = triggerKey(trigger);
        keyed.push_back({match + std::to_string(++seen[match]), trigger});
    }
    return keyed;
}

void carryTriggers(const Catalog& base, const Catalog& edited, Catalog& draft) {
    const auto merge = [](const auto&... sides) {
        std::vector<Trigger> merged;
        for (KeyedTrigger& keyed : mergeLists(keyedTriggers(sides)...)) merged.push_back(std::move(keyed.trigger));
        return merged;
    };
    draft.setTriggers(mergeWithComments(base.triggerList(), edited.triggerList(), draft.triggerList(), triggerKey,
                                        merge, draft.comments, "triggers"));
}

void carryDismissals(const Dismissals& base, const Dismissals& edited, Dismissals& draft) {
    const auto holds = [](const Dismissals& all, const std::string& kind, const std::string& about) {
        return all.contains(kind) && all.at(kind).contains(about);
    };
    for (const auto& [kind, abouts] : base)
        for (const std::string& about : abouts)
            if (!holds(edited, kind, about)) draft[kind].erase(about);
    for (const auto& [kind, abouts] : edited)
        for (const std::string& about : abouts)
            if (!holds(base, kind, about)) draft[kind].insert(about);
    std::erase_if(draft, [](const auto& kind) { return kind.second.empty(); });
}

void carryBanks(const Catalog& base, const Catalog& edited, Catalog& draft) {
    std::map<std::string, BankId> unusedBanks;
    draft.banks.forEach([&](BankId id, const Bank& bank) { unusedBanks[keyOf(WholeBank{bank})] = id; });
    std::map<BankId, std::vector<CueId>> cueIds;
    draft.cues.forEach([&](CueId id, const Cue& cue) { cueIds[cue.bank].push_back(id); });

    std::set<std::string> names;
    for (WholeBank& whole : mergeLists(wholeBanks(base), wholeBanks(edited), wholeBanks(draft))) {
        const auto known = unusedBanks.extract(keyOf(whole));
        const BankId id = known ? known.mapped() : draft.banks.nextId();
        whole.bank.rank = static_cast<int>(names.size());
        whole.bank.name =
            freeName(whole.bank.name, [&](const std::string& name) { return names.contains(foldCase(name)); });
        names.insert(foldCase(whole.bank.name));
        draft.banks.set(id, whole.bank);
        for (Cue& cue : whole.cues) cue.bank = id;
        refill(draft.cues, cueIds[id], std::move(whole.cues));
    }
    for (const auto& [key, id] : unusedBanks) {
        refill(draft.cues, cueIds[id], {});
        draft.banks.remove(id);
    }
}

} // namespace

Stack mergeStack(const Stack& base, const Stack& mine, const Stack& theirs) {
    return mergeRecord(base, mine, theirs);
}

void carryEdits(Catalog base, Catalog edited, Catalog& draft) {
    shareNames(base, edited, draft);
    carryBanks(base, edited, draft);
    std::vector<Stack> stacks = mergeLists(unrankedStacks(base), unrankedStacks(edited), unrankedStacks(draft));
    for (std::size_t index = 0; index < stacks.size(); ++index) stacks[index].rank = static_cast<int>(index);
    refill(draft.stacks, draft.stacks.ids(), std::move(stacks));
    carryTable<Bus>(base, edited, draft);
    carryTable<Parameter>(base, edited, draft);
    carryTable<Snapshot>(base, edited, draft);
    carryTable<Score>(base, edited, draft);
    carryTable<Instrument>(base, edited, draft);
    draft.comments = mergeComments(base.comments, edited.comments, draft.comments);
    carryTriggers(base, edited, draft);
    draft.shape = changedOne(base.shape, edited.shape, draft.shape);
    draft.scenarioFolder = changedOne(base.scenarioFolder, edited.scenarioFolder, draft.scenarioFolder);
    draft.exportFolder = changedOne(base.exportFolder, edited.exportFolder, draft.exportFolder);
    carryDismissals(base.dismissed, edited.dismissed, draft.dismissed);
    draft.voices = mergeSettings(base.voices, edited.voices, draft.voices);
    draft.media = mergeSettings(base.media, edited.media, draft.media);
    draft.unknown = changedOne(base.unknown, edited.unknown, draft.unknown);
}

} // namespace cuestack
