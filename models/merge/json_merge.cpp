#include "models/merge/json_merge.h"

#include "engine/json/json_comments.h"

#include <algorithm>
#include <span>
#include <unordered_set>

namespace cuestack {
namespace {

using Items = std::vector<Json>;

Json mergeValues(const Json& base, const Json& winner, const Json& other);

/// The one stretch of a list that holds all of a side's changes: `base[start, end)` became `items`.
struct Splice {
    std::size_t start = 0;
    std::size_t end = 0;
    std::span<const Json> items;

    Splice(std::span<const Json> base, std::span<const Json> side) : end(base.size()), items(side) {
        for (; start < end && !items.empty() && base[start] == items.front(); ++start) items = items.subspan(1);
        for (; start < end && !items.empty() && base[end - 1] == items.back(); --end)
            items = items.first(items.size() - 1);
    }

    std::string text() const {
        return writeJsonLine({.type = Json::Type::Array, .items = {items.begin(), items.end()}});
    }
};

/// Empty-handed when the two changed the same stretch.
std::optional<Items> spliceBoth(const Items& base, const Items& one, const Items& other) {
    Splice first(base, one);
    Splice second(base, other);
    const auto place = [](const Splice& splice) { return std::pair(splice.start, splice.end); };
    if (place(second) < place(first) || (place(second) == place(first) && second.text() < first.text()))
        std::swap(first, second);
    if (first.end > second.start) return std::nullopt;
    Items merged;
    const std::span old(base);
    for (const std::span<const Json> part :
         {old.first(first.start), first.items, old.subspan(first.end, second.start - first.end), second.items,
          old.subspan(second.end)})
        merged.insert(merged.end(), part.begin(), part.end());
    return merged;
}

/// Whether a side only edited elements where they stand. One that now holds another's old value has moved.
bool keepsPlaces(const Items& base, const Items& side) {
    if (side.size() != base.size()) return false;
    std::unordered_set<std::string> replaced;
    for (std::size_t index = 0; index < base.size(); ++index)
        if (side[index] != base[index]) replaced.insert(writeJsonLine(base[index]));
    for (std::size_t index = 0; index < base.size(); ++index)
        if (side[index] != base[index] && replaced.contains(writeJsonLine(side[index]))) return false;
    return true;
}

/// For one side that edited elements in their places, as a rename does, and another that added or removed some.
std::optional<Items> mergeInPlace(const Items& base, const Items& edited, const Items& spliced) {
    if (!keepsPlaces(base, edited)) return std::nullopt;
    const Splice splice(base, spliced);
    const std::span now(edited);
    const std::size_t count = splice.end - splice.start;
    if (!std::ranges::equal(now.subspan(splice.start, count), std::span(base).subspan(splice.start, count)))
        return std::nullopt;
    Items merged;
    for (const std::span<const Json> part : {now.first(splice.start), splice.items, now.subspan(splice.end)})
        merged.insert(merged.end(), part.begin(), part.end());
    return merged;
}

Items mergeElements(const Items& base, const Items& winner, const Items& other) {
    if (std::optional<Items> merged = spliceBoth(base, winner, other)) return std::move(*merged);
    if (keepsPlaces(base, winner) && keepsPlaces(base, other)) {
        Items merged;
        for (std::size_t index = 0; index < base.size(); ++index)
            merged.push_back(mergeValues(base[index], winner[index], other[index]));
        return merged;
    }
    if (std::optional<Items> merged = mergeInPlace(base, winner, other)) return std::move(*merged);
    return mergeInPlace(base, other, winner).value_or(winner);
}

/// A member that one side removed stays only if the other changed it. New ones go last, by key.
Items mergeMembers(const Json& base, const Json& winner, const Json& other) {
    std::vector<std::string> keys;
    for (const Json* side : {&winner, &other})
        for (const Json& member : side->items)
            if (!base.find(member.key)) keys.push_back(member.key);
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    Items merged;
    for (const Json& old : base.items) {
        const Json* won = winner.find(old.key);
        const Json* lost = other.find(old.key);
        if (won && lost)
            merged.push_back(mergeValues(old, *won, *lost));
        else if (const Json* kept = won ? won : lost; kept && *kept != old)
            merged.push_back(*kept);
    }
    for (const std::string& key : keys) merged.push_back(*(winner.find(key) ? winner : other).find(key));
    return merged;
}

Json mergeValues(const Json& base, const Json& winner, const Json& other) {
    if (winner == base) return other;
    Json merged = winner;
    if (other == base || other == winner || base.type != winner.type || base.type != other.type) return merged;
    if (base.type == Json::Type::Object) merged.items = mergeMembers(base, winner, other);
    if (base.type == Json::Type::Array) merged.items = mergeElements(base.items, winner.items, other.items);
    return merged;
}

} // namespace

Json mergeJson(const Json& base, const Json& winner, const Json& other) {
    // Apart, so that a comment by a value never stands in the way of the other side's edit to it.
    Json merged = mergeValues(withoutComments(base), withoutComments(winner), withoutComments(other));
    placeComments(merged, mergeComments(commentsIn(base), commentsIn(winner), commentsIn(other)));
    return merged;
}

} // namespace cuestack
