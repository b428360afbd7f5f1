#pragma once

#include "engine/json/comments.h"

#include <algorithm>
#include <functional>
#include <map>

/// Merges the comments of list elements that have no names, such as clips and steps, apart from the elements. So a
/// comment never stands in the way of the other side's edit.
namespace cuestack {

/// For each of `parts`, the same one in `others`: by its key, or else by its index in a list of the same length.
template <class Part, class Key>
std::vector<const Part*> counterpartsIn(const std::vector<Part>& others, const std::vector<Part>& parts,
                                        const Key& keyOf) {
    std::multimap<std::string, std::size_t> byKey;
    for (std::size_t index = 0; index < others.size(); ++index) byKey.emplace(std::invoke(keyOf, others[index]), index);
    std::vector<const Part*> found(parts.size());
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::string key = std::invoke(keyOf, parts[index]);
        if (const auto same = byKey.lower_bound(key); same != byKey.end() && same->first == key)
            found[index] = &others[byKey.extract(same).mapped()];
    }
    if (others.size() == parts.size())
        for (const auto& [key, index] : byKey)
            if (!found[index]) found[index] = &others[index];
    return found;
}

template <class Part>
std::vector<Part> uncommented(std::vector<Part> parts) {
    for (Part& part : parts) part.comments = {};
    return parts;
}

/// `merge(base, mine, theirs)` merges the elements. A new comment in one that it leaves out goes to `holder`, at the
/// end of its list `listKey`.
template <class Part, class Key, class Merge>
std::vector<Part> mergeWithComments(const std::vector<Part>& base, const std::vector<Part>& mine,
                                    const std::vector<Part>& theirs, const Key& keyOf, const Merge& merge,
                                    Comments& holder, const char* listKey) {
    if (mine == base) return theirs;
    std::vector<Part> merged = merge(uncommented(base), uncommented(mine), uncommented(theirs));
    const std::vector<const Part*> inBase = counterpartsIn(base, merged, keyOf);
    const std::vector<const Part*> inMine = counterpartsIn(mine, merged, keyOf);
    const std::vector<const Part*> inTheirs = counterpartsIn(theirs, merged, keyOf);
    for (std::size_t index = 0; index < merged.size(); ++index) {
        const Comments old = inBase[index] ? inBase[index]->comments : Comments();
        merged[index].comments = mergeComments(old, inMine[index] ? inMine[index]->comments : old,
                                               inTheirs[index] ? inTheirs[index]->comments : old);
    }
    for (auto [side, kept] : {std::pair(&mine, inMine), std::pair(&theirs, inTheirs)}) {
        std::ranges::sort(kept);
        const std::vector<const Part*> origins = counterpartsIn(base, *side, keyOf);
        for (std::size_t index = 0; index < side->size(); ++index)
            if (const Part& part = (*side)[index]; !std::ranges::binary_search(kept, &part))
                holder.adopt(listKey, origins[index] ? mergeComments(origins[index]->comments, {}, part.comments)
                                                     : part.comments);
    }
    return merged;
}

} // namespace cuestack
