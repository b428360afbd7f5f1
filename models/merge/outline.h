#pragma once

#include "engine/catalog/elements.h"

namespace cuestack {

/// What the schema says of a record's JSON, in a form that one merge can follow for every kind.
struct Outline {
    struct Member {
        std::string_view key;
        const FieldInfo* field = nullptr;
        std::optional<ListInfo> list;
        const Outline& (*inner)() =
            nullptr; ///< Of a list's elements, or of a section. Records may hold their own like.
    };

    std::vector<Member> members;
    /// The text by which an element of a list is known again.
    std::string (*identity)(const Json&) = nullptr;
    /// The member that a bare string stands for.
    const char* shorthandKey = nullptr;
    bool isCue = false; ///< Or a part. See `part_json.h`.
};

template <class Element>
std::string identityOfJson(const Json& object) {
    Element element;
    for (const Json& member : object.items) {
        if (const Field<Element>* field = findField(fieldsOf<Element>(), member.key))
            if (const std::optional<Value> value = toValue(member)) field->store(element, *value);
        forEachList<Element>([&]<class Item>(const List<Element, Item>& list) {
            if constexpr (std::is_same_v<Item, Json>)
                if (member.key == list.key) element.*list.member = member.items;
        });
    }
    return identityOf(element);
}

template <Described Record>
const Outline& outlineOf() {
    static const Outline outline = [] {
        Outline made{.identity = identityOfJson<Record>, .isCue = std::is_same_v<Record, Cue>};
        for (const Field<Record>& field : fieldsOf<Record>()) made.members.push_back({field.key, &field});
        forEachList<Record>([&]<class Element>(const List<Record, Element>& list) {
            made.members.push_back({.key = list.key, .list = list});
            if constexpr (Described<Element>) made.members.back().inner = outlineOf<Element>;
        });
        if constexpr (HasShorthand<Record>) made.shorthandKey = fieldsOf<Record>().front().key;
        return made;
    }();
    return outline;
}

} // namespace cuestack
