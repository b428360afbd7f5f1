#include "engine/catalog/next_revision.h"

#include "engine/catalog/text.h"

#include <unordered_map>

namespace cuestack {
namespace {

/// What a record can be known by, the surest first.
template <class Record>
std::vector<std::string> keysOf(const Record& record, bool isNew) {
    if constexpr (std::is_same_v<Record, Cue>) {
        const std::string bank = std::to_string(static_cast<std::uint32_t>(record.bank)) + '\n';
        std::vector<std::string> keys{bank + foldCase(record.name), '\n' + foldCase(record.name)};
        if (isNew)
            for (const std::string& alias : record.aliases) keys.push_back(bank + foldCase(alias));
        return keys;
    } else {
        return {foldCase(record.name)};
    }
}

/// Makes `table` hold `records`, and returns their ids there.
template <class Record>
std::vector<typename Record::Id> revise(RecordTable<Record>& table, std::vector<Record> records) {
    using Id = typename Record::Id;
    std::unordered_multimap<std::string, Id> known;
    table.forEach([&](Id id, const Record& record) {
        for (std::string& key : keysOf(record, false)) known.emplace(std::move(key), id);
    });
    std::vector<std::tuple<std::size_t, std::size_t, Id>> claims;
    for (std::size_t index = 0; index < records.size(); ++index) {
        const std::vector<std::string> keys = keysOf(records[index], true);
        for (std::size_t doubt = 0; doubt < keys.size(); ++doubt) {
            const auto [first, end] = known.equal_range(keys[doubt]);
            if (first != end && std::next(first) == end) claims.emplace_back(doubt, index, first->second);
        }
    }
    std::ranges::sort(claims);

    const Id none = table.nextId();
    std::vector<Id> ids(records.size(), none);
    std::vector<bool> isKept(static_cast<std::size_t>(none));
    for (const auto& [doubt, index, id] : claims) {
        if (ids[index] != none || isKept[static_cast<std::size_t>(id)]) continue;
        ids[index] = id;
        isKept[static_cast<std::size_t>(id)] = true;
    }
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
