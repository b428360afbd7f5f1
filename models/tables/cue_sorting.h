#pragma once

#include "engine/catalog/catalog.h"
#include "models/base/text_keys.h"

#include <Qt>

#include <map>
#include <unordered_map>

// Each of these takes `cues` holding every id of `all`.
namespace cuestack {

/// Each key is taken once, in the order of ids, which is memory's order too. Equal keys keep their order.
template <class KeyOf>
void sortByKey(std::vector<CueId>& cues, const RecordTable<Cue>& all, Qt::SortOrder order, const KeyOf& keyOf) {
    std::vector<std::size_t> placeOf(slotOf(all.nextId()));
    for (std::size_t place = 0; place < cues.size(); ++place) placeOf[slotOf(cues[place])] = place;
    std::vector<std::pair<decltype(keyOf(CueId())), CueId>> keyed(cues.size());
    all.forEach([&](CueId id, const Cue&) { keyed[placeOf[slotOf(id)]] = {keyOf(id), id}; });
    std::stable_sort(keyed.begin(), keyed.end(), [order](const auto& a, const auto& b) {
        return order == Qt::AscendingOrder ? a.first < b.first : b.first < a.first;
    });
    std::ranges::transform(keyed, cues.begin(), [](const auto& entry) { return entry.second; });
}

/// For a column with few different texts: each is put in order once, and the cues are then sorted by number.
template <class TextOf>
void sortByName(std::vector<CueId>& cues, const RecordTable<Cue>& all, Qt::SortOrder order, const TextOf& textOf) {
    std::unordered_map<std::string, int> rankByText;
    std::vector<const int*> rankOf(slotOf(all.nextId()));
    all.forEach([&](CueId id, const Cue&) { rankOf[slotOf(id)] = &rankByText[textOf(id)]; });
    std::multimap<std::string, int*> inOrder;
    for (auto& [text, rank] : rankByText) inOrder.emplace(naturalKey(text), &rank);
    int next = 0;
    for (const auto& [key, rank] : inOrder) *rank = next++;
    sortByKey(cues, all, order, [&](CueId id) { return *rankOf[slotOf(id)]; });
}

/// By the bytes of the first clip's path.
void sortByFile(std::vector<CueId>& cues, const RecordTable<Cue>& all, Qt::SortOrder order);

} // namespace cuestack
