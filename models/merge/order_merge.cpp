#include "models/merge/order_merge.h"

#include <QObject>

#include <unordered_map>
#include <unordered_set>

namespace cuestack {
namespace {

Order alsoIn(const Order& other, Order order) {
    const std::unordered_set<std::size_t> held(other.begin(), other.end());
    std::erase_if(order, [&](std::size_t member) { return !held.contains(member); });
    return order;
}

/// A side's own members, by the shared one that they follow. `shared` is in this side's order.
std::unordered_map<std::optional<std::size_t>, Order> runsOf(const Order& side, const Order& shared) {
    std::unordered_map<std::optional<std::size_t>, Order> runs;
    std::optional<std::size_t> leader;
    auto next = shared.begin();
    for (const std::size_t member : side) {
        if (next != shared.end() && member == *next)
            leader = *next++;
        else
            runs[leader].push_back(member);
    }
    return runs;
}

} // namespace

Order mergeOrder(const Order& base, const Order& mine, const Order& theirs,
                 const std::function<std::string(std::size_t)>& textOf, const MergePlace& list,
                 ConflictResolver& resolver) {
    if (mine == theirs) return mine;
    const Order myShared = alsoIn(theirs, mine);
    const Order theirShared = alsoIn(mine, theirs);
    std::optional<Side> side = Side::Mine;
    if (myShared != theirShared) {
        const Order old = alsoIn(myShared, base);
        const bool mineMoved = alsoIn(base, myShared) != old;
        const bool theirsMoved = alsoIn(base, theirShared) != old;
        const auto listed = [&](const Order& order) {
            Json texts = Json::array();
            for (const std::size_t member : order) texts.items.push_back(Json::ofString(textOf(member)));
            return texts;
        };
        // If neither moved an old member, each put the same new one in another place.
        side = mineMoved == theirsMoved ? std::nullopt : resolver.plainSide(mineMoved, theirsMoved);
        if (!side)
            side = resolver.resolve({list.setting, QObject::tr("the order of %1").arg(list.label()), listed(old),
                                     listed(myShared), listed(theirShared)});
    }

    const std::array runs{runsOf(mine, myShared), runsOf(theirs, theirShared)};
    Order merged;
    const auto addRunsBehind = [&](std::optional<std::size_t> leader) {
        std::vector<const Order*> found;
        for (const auto& ofSide : runs)
            if (const auto run = ofSide.find(leader); run != ofSide.end()) found.push_back(&run->second);
        std::ranges::sort(found, {}, [&](const Order* run) { return textOf(run->front()); });
        for (const Order* run : found) merged.insert(merged.end(), run->begin(), run->end());
    };
    addRunsBehind(std::nullopt);
    for (const std::size_t member : side == Side::Mine ? myShared : theirShared) {
        merged.push_back(member);
        addRunsBehind(member);
    }
    return merged;
}

} // namespace cuestack
