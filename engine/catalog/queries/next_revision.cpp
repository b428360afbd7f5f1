#include "engine/catalog/queries/next_revision.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"

#include <unordered_map>

namespace cuestack {
namespace {

/// Goes before a name in a key, since a cue's name is its own only within its bank.
template <class Record>
std::string bankOf([[maybe_unused]] const Record& record) {
    if constexpr (std::is_same_v<Record, Cue>)
        return std::to_string(static_cast<std::uint32_t>(record.bank)) + '\n';
    else
        return {};
}

/// How a record whose name is gone may be known again, the surest first.
enum class Clue : char { SameNameInAnotherBank, NameBecameAlias, AliasBecameName, OtherSpelling };

/// Each key starts with its clue. The keys of an old and a new record are equal where that clue fits them.
template <class Record>
std::vector<std::string> keysOf(const Record& record, bool isNew) {
    std::vector<std::string> keys;
    const std::string bank = bankOf(record);
    const auto add = [&](Clue clue, const std::string& name) { keys.push_back(static_cast<char>(clue) + name); };
    const std::string name = foldCase(record.name);
    if (!bank.empty()) add(Clue::SameNameInAnotherBank, name);
    add(isNew ? Clue::AliasBecameName : Clue::NameBecameAlias, bank + name);
    for (const std::string& alias : record.aliases)
        add(isNew ? Clue::NameBecameAlias : Clue::AliasBecameName, bank + foldCase(alias));
    if (!isAscii(name)) add(Clue::OtherSpelling, bank + matchKey(name));
    return keys;
}

/// Makes `table` hold `records`, and returns their ids there.
template <class Record>
std::vector<typename Record::Id> revise(RecordTable<Record>& table, std::vector<Record> records) {
    using Id = typename Record::Id;
    const Id none = table.nextId();
    std::vector<Id> ids(records.size(), none);
    std::vector<bool> isKept(static_cast<std::size_t>(none));
    const auto keep = [&](std::size_t index, Id id) {
        if (ids[index] != none || isKept[static_cast<std::size_t>(id)]) return;
        ids[index] = id;
        isKept[static_cast<std::size_t>(id)] = true;
    };
    // A name outweighs every other clue, since the game will go on using it.
    std::unordered_map<std::string, Id> byName;
    table.forEach([&](Id id, const Record& record) { byName.emplace(bankOf(record) + foldCase(record.name), id); });
    for (std::size_t index = 0; index < records.size(); ++index)
        if (const auto old = byName.find(bankOf(records[index]) + foldCase(records[index].name)); old != byName.end())
            keep(index, old->second);

    std::unordered_multimap<std::string, Id> gone;
    table.forEach([&](Id id, const Record& record) {
        if (isKept[static_cast<std::size_t>(id)]) return;
        for (std::string& key : keysOf(record, false)) gone.emplace(std::move(key), id);
    });
    std::vector<std::tuple<Clue, std::size_t, Id>> claims;
    for (std::size_t index = 0; index < records.size(); ++index) {
        if (ids[index] != none) continue;
        for (const std::string& key : keysOf(records[index], true))
            if (gone.count(key) == 1) claims.emplace_back(Clue{key.front()}, index, gone.find(key)->second);
    }
    std::ranges::sort(claims);
    for (const auto& [clue, index, id] : claims) keep(index, id);

    for (const Id id : table.ids())
        if (!isKept[static_cast<std::size_t>(id)]) table.remove(id);
    for (std::size_t index = 0; index < records.size(); ++index) {
        if (ids[index] == none) ids[index] = table.nextId();
        table.set(ids[index], std::move(records[index]));
    }
    table.arrange(ids);
    return ids;
}

template <class Record>
std::vector<Record> recordsOf(const RecordTable<Record>& table) {
    std::vector<Record> records;
    table.forEach([&](auto /*id*/, const Record& record) { records.push_back(record); });
    return records;
}

template <class... Records>
void reviseTables(Catalog& next, const Catalog& current) {
    const auto reviseOne = [](auto& table, auto before) {
        revise(before, recordsOf(table));
        table = std::move(before);
    };
    (reviseOne(tableOf<Records>(next), tableOf<Records>(current)), ...);
}

} // namespace

Catalog nextRevision(const Catalog& current, const Catalog& read) {
    Catalog next = read;
    next.banks = current.banks;
    const std::vector<BankId> banks = revise(next.banks, recordsOf(read.banks));
    std::unordered_map<BankId, BankId> bankNow;
    for (const BankId id : read.banks.ids()) bankNow.emplace(id, banks[bankNow.size()]);
    read.cues.forEach([&](CueId id, const Cue& cue) {
        if (const BankId bank = bankNow.at(cue.bank); bank != cue.bank)
            next.cues.update(id, [&](Cue& moved) { moved.bank = bank; });
    });
    reviseTables<Cue, Stack, Bus, Parameter, Snapshot, Score, Instrument>(next, current);
    return next;
}

} // namespace cuestack
