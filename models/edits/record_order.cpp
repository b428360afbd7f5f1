#include "models/edits/record_order.h"

#include "models/base/text_keys.h"

#include <map>
#include <unordered_set>

namespace cuestack {
namespace {

/// The list that holds a record in its file.
template <class Record>
BankId listOf(const Record& record) {
    if constexpr (std::is_same_v<Record, Cue>) return record.bank;
    return {};
}

template <class Record>
void placeByName(const RecordTable<Record>& saved, const RecordTable<Record>& before, RecordTable<Record>& table) {
    using Id = typename Record::Id;
    std::map<BankId, std::multimap<std::string, Id>> newcomers;
    std::unordered_set<Id> isNew;
    table.forEachChange(before, [&](Id id, const Record* old, const Record* now) {
        if (!now || (old && listOf(*old) == listOf(*now) && (old->name == now->name || saved.find(id)))) return;
        newcomers[listOf(*now)].emplace(naturalKey(now->name), id);
        isNew.insert(id);
    });
    if (isNew.empty()) return;

    std::vector<Id> settled;
    std::map<BankId, std::vector<std::size_t>> places;
    table.forEach([&](Id id, const Record& record) {
        if (isNew.contains(id)) return;
        // The master stays first.
        if (newcomers.contains(listOf(record)) && !(std::is_same_v<Record, Bus> && settled.empty()))
            places[listOf(record)].push_back(settled.size());
        settled.push_back(id);
    });
    std::multimap<std::size_t, Id> inFrontOf;
    for (const auto& [list, records] : newcomers)
        for (const auto& record : records) {
            // A list in no order still gives each name one place.
            const std::vector<std::size_t>& fellows = places[list];
            std::size_t low = 0;
            for (std::size_t high = fellows.size(); low < high;) {
                const std::size_t middle = (low + high) / 2;
                if (naturalKey(table[settled[fellows[middle]]].name) < record.first)
                    low = middle + 1;
                else
                    high = middle;
            }
            inFrontOf.emplace(low < fellows.size() ? fellows[low] : settled.size(), record.second);
        }
    std::vector<Id> order;
    auto next = inFrontOf.begin();
    for (std::size_t place = 0; place <= settled.size(); ++place) {
        for (; next != inFrontOf.end() && next->first == place; ++next) order.push_back(next->second);
        if (place < settled.size()) order.push_back(settled[place]);
    }
    table.arrange(std::move(order));
}

} // namespace

void placeNewRecords(const Catalog& saved, const Catalog& before, Catalog& draft) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record> && !Ranked<Record>)
            placeByName(tableOf<Record>(saved), tableOf<Record>(before), tableOf<Record>(draft));
    });
}

} // namespace cuestack
