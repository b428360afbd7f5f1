#include "engine/json/json_comments.h"

#include <algorithm>
#include <unordered_map>

namespace cuestack {
namespace {

std::size_t digestOfElement(const Json& element) {
    return std::hash<std::string>()(writeJsonLine(element));
}

void gatherComments(const Json& value, std::unordered_set<const Json*>* taken, std::vector<Comment>& found) {
    if (!value.comments.empty() && (!taken || taken->insert(&value).second))
        found.insert(found.end(), value.comments.all().begin(), value.comments.all().end());
    for (const Json& item : value.items) {
        const std::size_t first = found.size();
        if (!item.items.empty() || !item.comments.empty()) gatherComments(item, taken, found);
        if (found.size() == first) continue;
        const JsonStep step = value.type == Json::Type::Object
                                  ? JsonStep{.key = item.key}
                                  : JsonStep{.index = static_cast<std::size_t>(&item - value.items.data()),
                                             .listLength = value.items.size(),
                                             .digest = digestOfElement(item)};
        for (Comment& comment : std::span(found).subspan(first)) comment.path.insert(comment.path.begin(), step);
    }
}

/// Finds the items of one container by their steps.
class ItemFinder {
public:
    explicit ItemFinder(Json& container) : items_(container.items) {
        for (Json& item : items_) {
            if (container.type == Json::Type::Object)
                members_.emplace(item.key, &item);
            else
                elements_.emplace(digests_.emplace_back(digestOfElement(item)), &item);
        }
    }

    Json* find(const JsonStep& step) {
        if (step.listLength == 0) return members_.contains(step.key) ? members_[step.key] : nullptr;
        const bool isInPlace = step.index < digests_.size() && digests_[step.index] == step.digest;
        if (!isInPlace && elements_.contains(step.digest)) return elements_[step.digest];
        return isInPlace || step.listLength == digests_.size() ? &items_[step.index] : nullptr;
    }

private:
    std::vector<Json>& items_;
    std::unordered_map<std::string_view, Json*> members_;
    std::unordered_map<std::size_t, Json*> elements_;
    std::vector<std::size_t> digests_;
};

/// The first `depth` steps of each path lead to `value`.
void placeFromDepth(Json& value, std::span<const Comment> comments, std::size_t depth) {
    std::optional<ItemFinder> finder;
    while (!comments.empty()) {
        const Comment& first = comments.front();
        if (first.path.size() == depth) {
            value.comments.add({.place = first.place, .text = first.text});
            comments = comments.subspan(1);
            continue;
        }
        const auto others = std::ranges::find_if(comments, [&](const Comment& comment) {
            return comment.path.size() == depth || comment.path[depth] != first.path[depth];
        });
        const std::span<const Comment> ofOneItem(comments.begin(), others);
        if (!finder) finder.emplace(value);
        if (Json* item = finder->find(first.path[depth]))
            placeFromDepth(*item, ofOneItem, depth + 1);
        else
            for (const Comment& stray : ofOneItem)
                value.comments.add({.place = CommentPlace::Closing, .text = stray.text});
        comments = comments.subspan(ofOneItem.size());
    }
}

void eraseComments(Json& value) {
    value.comments = {};
    for (Json& item : value.items) eraseComments(item);
}

} // namespace

Comments commentsIn(const Json& value, std::unordered_set<const Json*>* taken) {
    std::vector<Comment> found;
    gatherComments(value, taken, found);
    return Comments(std::move(found));
}

void placeComments(Json& value, const Comments& comments) {
    placeFromDepth(value, comments.all(), 0);
}

Json withoutComments(Json value) {
    eraseComments(value);
    return value;
}

} // namespace cuestack
