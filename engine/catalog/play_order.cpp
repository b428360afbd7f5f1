#include "engine/catalog/play_order.h"

#include <numeric>

namespace cuestack {

std::vector<std::size_t> playOrder(const Catalog& catalog, const NameIndex& names, const Stack& stack) {
    const std::vector<BankId> banks = banksOpenAtStart(catalog);
    std::vector<int> priorities;
    for (const Track& track : stack.tracks) {
        if (stack.limit && static_cast<int>(priorities.size()) == *stack.limit) break;
        const std::optional<CueId> cue = names.find(track.target, banks);
        priorities.push_back(track.priority.value_or(cue ? catalog.cues[*cue].priority : Cue().priority));
    }
    std::vector<std::size_t> order(priorities.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return priorities[index]; });
    return order;
}

} // namespace cuestack
