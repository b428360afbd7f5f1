#include "models/merge/element_match.h"

#include "models/merge/part_json.h"

#include <algorithm>
#include <map>

namespace cuestack {
namespace {

using Elements = std::vector<const Json*>;

/// Finds, for each element of an old list, the same one in a new list.
class ElementPairing {
public:
    ElementPairing(Elements old, Elements now, const Outline* outline)
        : old_(std::move(old)), now_(std::move(now)), partners_(old_.size()), origins_(now_.size()) {
        pairBy(writeJsonLine);
        if (outline && outline->isCue)
            pairByClues();
        else if (outline)
            pairBy(outline->identity);
    }

    /// Pairs a run of changed objects with a run as long that stood behind the same element.
    void pairByPlaces() {
        const auto isFreeObject = [](const Elements& list, const auto& pairs, std::size_t index) {
            return index < list.size() && !pairs[index] && list[index]->type == Json::Type::Object;
        };
        for (std::size_t start = 0; start < now_.size(); ++start) {
            if (start > 0 && !origins_[start - 1]) continue;
            const std::size_t oldStart = start == 0 ? 0 : *origins_[start - 1] + 1;
            std::size_t count = 0;
            while (isFreeObject(now_, origins_, start + count) && isFreeObject(old_, partners_, oldStart + count))
                ++count;
            if (isFreeObject(now_, origins_, start + count) || isFreeObject(old_, partners_, oldStart + count))
                continue;
            while (count-- > 0) pair(oldStart + count, start + count);
        }
    }

    const Json* partnerOf(std::size_t old) const { return partners_[old] ? now_[*partners_[old]] : nullptr; }

    Elements newcomers() const {
        Elements found;
        for (std::size_t index = 0; index < now_.size(); ++index)
            if (!origins_[index]) found.push_back(now_[index]);
        return found;
    }

private:
    void pair(std::size_t old, std::size_t now) { std::tie(partners_[old], origins_[now]) = std::pair(now, old); }

    void pairBy(std::string (*keyOf)(const Json&)) {
        const auto keysOf = [&](const Elements& list, const auto& pairs) {
            std::vector<std::string> keys(list.size());
            for (std::size_t index = 0; index < list.size(); ++index)
                if (!pairs[index]) keys[index] = keyOf(*list[index]);
            return keys;
        };
        const std::vector<std::string> oldKeys = keysOf(old_, partners_);
        const std::vector<std::string> newKeys = keysOf(now_, origins_);
        const auto pairIfSame = [&](std::size_t old, std::size_t now) {
            const bool isSame =
                !partners_[old] && !origins_[now] && !oldKeys[old].empty() && oldKeys[old] == newKeys[now];
            if (isSame) pair(old, now);
            return isSame;
        };
        // The unchanged ends go first, so that of elements which repeat, each keeps its place.
        const std::size_t shorter = std::min(old_.size(), now_.size());
        for (std::size_t count = 0; count < shorter && pairIfSame(count, count);) ++count;
        for (std::size_t count = 1; count <= shorter && pairIfSame(old_.size() - count, now_.size() - count);) ++count;
        std::multimap<std::string_view, std::size_t> free;
        for (std::size_t old = 0; old < old_.size(); ++old)
            if (!partners_[old]) free.emplace(oldKeys[old], old);
        for (std::size_t now = 0; now < now_.size(); ++now)
            if (const auto old = free.lower_bound(newKeys[now]); old != free.end() && pairIfSame(old->second, now))
                free.erase(old);
    }

    /// Those that share the most go first. Parts may play the same sounds, so then their settings and places count.
    void pairByClues() {
        std::multimap<std::string, std::size_t> owners;
        for (std::size_t old = 0; old < old_.size(); ++old)
            if (!partners_[old])
                for (const std::string& clue : cluesOfPart(*old_[old])) owners.emplace(clue, old);
        std::vector<std::tuple<int, std::ptrdiff_t, std::size_t, std::size_t, std::size_t>> claims;
        for (std::size_t now = 0; now < now_.size(); ++now) {
            if (origins_[now]) continue;
            std::map<std::size_t, int> shared;
            for (const std::string& clue : cluesOfPart(*now_[now]))
                for (auto [owner, end] = owners.equal_range(clue); owner != end; ++owner) ++shared[owner->second];
            for (const auto& [old, count] : shared) {
                const std::vector<Json>& members = old_[old]->items;
                const auto alike = std::ranges::count_if(
                    now_[now]->items, [&](const Json& member) { return std::ranges::count(members, member) > 0; });
                claims.emplace_back(-count, -alike, std::max(old, now) - std::min(old, now), old, now);
            }
        }
        std::ranges::sort(claims);
        for (const auto& [count, alike, distance, old, now] : claims)
            if (!partners_[old] && !origins_[now]) pair(old, now);
    }

    Elements old_;
    Elements now_;
    std::vector<std::optional<std::size_t>> partners_; ///< Of the old ones.
    std::vector<std::optional<std::size_t>> origins_;  ///< Of the new ones.
};

Elements elementsOf(const Json& list) {
    Elements elements;
    for (const Json& item : list.items) elements.push_back(&item);
    return elements;
}

} // namespace

std::vector<ElementVersions> matchElements(const Json& base, const Json& mine, const Json& theirs,
                                           const Outline* outline) {
    ElementPairing inMine(elementsOf(base), elementsOf(mine), outline);
    ElementPairing inTheirs(elementsOf(base), elementsOf(theirs), outline);
    inMine.pairByPlaces();
    inTheirs.pairByPlaces();
    const Elements myNew = inMine.newcomers();
    const ElementPairing bothAdded(myNew, inTheirs.newcomers(), outline);

    std::vector<ElementVersions> all;
    all.reserve(base.items.size() + myNew.size());
    for (std::size_t index = 0; index < base.items.size(); ++index)
        all.push_back({&base.items[index], inMine.partnerOf(index), inTheirs.partnerOf(index)});
    for (std::size_t index = 0; index < myNew.size(); ++index)
        all.push_back({.mine = myNew[index], .theirs = bothAdded.partnerOf(index)});
    for (const Json* element : bothAdded.newcomers()) all.push_back({.theirs = element});
    return all;
}

} // namespace cuestack
