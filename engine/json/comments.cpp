#include "engine/json/comments.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace cuestack {
namespace {

/// A comment's setting, its text, and how many before it have both the same. An edit may move it within the setting.
using CommentIdentity = std::tuple<std::string_view, std::string_view, int>;

std::vector<CommentIdentity> identitiesOf(const Comments& comments) {
    std::map<std::pair<std::string_view, std::string_view>, int> seen;
    std::vector<CommentIdentity> identities;
    for (const Comment& comment : comments.all()) {
        const std::string_view setting = comment.path.empty() ? std::string_view() : comment.path.front().key;
        identities.emplace_back(setting, comment.text, seen[{setting, comment.text}]++);
    }
    return identities;
}

std::map<CommentIdentity, const Comment*> byIdentity(const Comments& comments) {
    std::map<CommentIdentity, const Comment*> found;
    for (const CommentIdentity& identity : identitiesOf(comments))
        found.emplace(identity, &comments.all()[found.size()]);
    return found;
}

bool isWithin(const Comment& comment, std::string_view key) {
    return !comment.path.empty() && comment.path.front().key == key;
}

} // namespace

Comments::Comments(std::vector<Comment> list) {
    if (list.empty()) return;
    std::ranges::stable_sort(list, {}, [](const Comment& comment) { return std::tie(comment.path, comment.place); });
    list_ = std::make_unique<std::vector<Comment>>(std::move(list));
}

void Comments::add(Comment comment) {
    if (!list_) list_ = std::make_unique<std::vector<Comment>>();
    list_->push_back(std::move(comment));
}

bool Comments::standBy(std::string_view key) const {
    return std::ranges::any_of(all(), [&](const Comment& comment) { return isWithin(comment, key); });
}

Comments Comments::within(std::string_view key) const {
    Comments inner;
    for (const Comment& comment : all())
        if (isWithin(comment, key))
            inner.add({{comment.path.begin() + 1, comment.path.end()}, comment.place, comment.text});
    return inner;
}

void Comments::setWithin(std::string_view key, const Comments& comments) {
    std::vector<Comment> list;
    for (const Comment& comment : all())
        if (!isWithin(comment, key)) list.push_back(comment);
    for (const Comment& comment : comments.all()) {
        std::vector<JsonStep>& path = list.emplace_back(comment).path;
        path.insert(path.begin(), {.key = std::string(key)});
    }
    *this = Comments(std::move(list));
}

void Comments::adopt(std::string_view listKey, const Comments& strays) {
    Comments added;
    for (const Comment& stray : strays.all())
        added.add({{{.key = std::string(listKey)}}, CommentPlace::Closing, stray.text});
    *this = mergeComments({}, *this, added);
}

Comments mergeComments(const Comments& base, const Comments& mine, const Comments& theirs) {
    if (mine == base) return theirs;
    if (theirs == base) return mine;
    if (std::ranges::lexicographical_compare(mine.all(), theirs.all())) return mergeComments(base, theirs, mine);
    const auto inBase = byIdentity(base);
    const auto inMine = byIdentity(mine);
    const auto inTheirs = byIdentity(theirs);

    // The lines of a paragraph must stay in order, so each of theirs goes behind the one that it follows.
    std::multimap<const Comment*, const Comment*> followers;
    const Comment* predecessor = nullptr;
    for (const CommentIdentity& identity : identitiesOf(theirs)) {
        if (const auto shared = inMine.find(identity); shared != inMine.end())
            predecessor = shared->second;
        else if (!inBase.contains(identity))
            followers.emplace(predecessor, inTheirs.at(identity));
    }
    std::vector<Comment> merged;
    const auto addFollowersOf = [&](const Comment* leader) {
        for (auto [next, end] = followers.equal_range(leader); next != end; ++next) merged.push_back(*next->second);
    };
    addFollowersOf(nullptr);
    for (const CommentIdentity& identity : identitiesOf(mine)) {
        const Comment* own = inMine.at(identity);
        const auto old = inBase.find(identity);
        if (old == inBase.end())
            merged.push_back(*own);
        else if (const auto other = inTheirs.find(identity); other != inTheirs.end())
            merged.push_back(*own == *old->second ? *other->second : *own);
        addFollowersOf(own);
    }
    return Comments(std::move(merged));
}

} // namespace cuestack
