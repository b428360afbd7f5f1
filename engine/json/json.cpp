#include "engine/json/json.h"

#include "engine/json/json_comments.h"

#include <algorithm>

namespace cuestack {

const Json* Json::find(std::string_view memberKey) const {
    if (type != Type::Object) return nullptr;
    const auto member = std::ranges::find(items, memberKey, &Json::key);
    return member == items.end() ? nullptr : &*member;
}

Json& Json::add(std::string memberKey, Json value) {
    value.key = std::move(memberKey);
    return items.emplace_back(std::move(value));
}

void setMember(Json& object, std::string_view key, Json value) {
    const auto member = std::ranges::find(object.items, key, &Json::key);
    value.key = key;
    if (member == object.items.end()) {
        object.items.push_back(std::move(value));
        return;
    }
    // The new value may be an edited copy of the old one, whose comments must not be doubled.
    const Comments comments = mergeComments({}, commentsIn(value), commentsIn(*member));
    *member = withoutComments(std::move(value));
    placeComments(*member, comments);
}

void removeMember(Json& object, std::string_view key) {
    const auto member = std::ranges::find(object.items, key, &Json::key);
    if (member == object.items.end()) return;
    const Comments comments = commentsIn(*member);
    object.items.erase(member);
    for (const Comment& comment : comments.all())
        object.comments.add({.place = CommentPlace::Closing, .text = comment.text});
}

bool Json::operator==(const Json& other) const {
    return type == other.type && flag == other.flag && number == other.number && text == other.text &&
           key == other.key && items == other.items && comments == other.comments;
}

} // namespace cuestack
