#include "engine/catalog/queries/play_order.h"

#include <set>

namespace cuestack {

std::vector<std::size_t> playOrder(const Catalog& catalog, const NameIndex& names, const Stack& stack) {
    return playOrder(catalog, names, Inheritance(catalog), stack);
}

std::vector<std::size_t> playOrder(const Catalog& catalog, const NameIndex& names, const Inheritance& inheritance,
                                   const Stack& stack) {
    if (stack.limit == 0) return {};
    const std::vector<BankId> banks = banksOpenAtStart(catalog);
    const Cue plainFile;
    std::vector<int> priorities;
    std::set<std::pair<double, std::size_t>> held; // The first is the one to steal.
    for (const Track& track : stack.tracks) {
        const std::optional<CueId> id = names.find(track.target, banks);
        const Cue& written = id ? catalog.cues[*id] : plainFile;
        const Cue cue = inheritance.resolved({.gainDb = written.gainDb,
                                              .priority = written.priority,
                                              .folder = written.folder,
                                              .comments = written.comments,
                                              .setDefaults = written.setDefaults});
        const int priority = priorities.emplace_back(track.priority.value_or(cue.priority));
        double worth = 0;
        if (stack.whenFull == WhenFull::StealQuietest) worth = cue.gainDb;
        if (stack.whenFull == WhenFull::StealLowest) worth = -priority;
        if (stack.whenFull != WhenFull::Wait && stack.limit == std::ssize(held)) {
            if (stack.whenFull == WhenFull::Discard) break;
            if (stack.whenFull == WhenFull::StealLowest && worth <= held.begin()->first) continue;
            held.erase(held.begin());
        }
        held.emplace(worth, priorities.size() - 1);
    }
    std::vector<std::size_t> order;
    order.reserve(held.size());
    for (const auto& [worth, index] : held) order.push_back(index);
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(priorities[index], index); });
    return order;
}

} // namespace cuestack
