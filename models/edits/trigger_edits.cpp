#include "models/edits/trigger_edits.h"

#include "engine/catalog/import_key.h"
#include "engine/catalog/record_finder.h"

namespace cuestack {

void insertTriggers(Catalog& draft, int before, const std::vector<Trigger>& added) {
    std::vector<Trigger> list = draft.triggerList();
    list.insert(list.begin() + before, added.begin(), added.end());
    draft.setTriggers(std::move(list));
}

void removeTriggers(Catalog& draft, const std::vector<int>& places) {
    std::vector<Trigger> kept;
    draft.triggers.forEach([&](TriggerId id, const Trigger& trigger) {
        if (!std::ranges::binary_search(places, static_cast<int>(id))) kept.push_back(trigger);
    });
    draft.setTriggers(std::move(kept));
}

void swapTriggers(Catalog& draft, int a, int b) {
    std::vector<Trigger> list = draft.triggerList();
    std::swap(list.at(a), list.at(b));
    draft.setTriggers(std::move(list));
}

std::vector<Trigger> copiesOfTriggers(const Catalog& catalog, const std::vector<int>& places) {
    std::vector<Trigger> copies;
    for (const int place : places) forgetImport(copies.emplace_back(catalog.triggers[TriggerId(place)]).unknown);
    return copies;
}

int countTriggersAsking(const Catalog& catalog, ScoreId score) {
    int count = 0;
    catalog.triggers.forEach([&](TriggerId, const Trigger& trigger) {
        if (trigger.score && findsRecord(catalog.scores, *trigger.score, score)) ++count;
    });
    return count;
}

} // namespace cuestack
