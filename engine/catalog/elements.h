#pragma once

#include "engine/base/text.h"
#include "engine/catalog/schema.h"

#include <utility>

/// Walks a record and the elements of its lists, at any depth.
namespace cuestack {

/// Where an element stands in its record. Valid only during the visit. A null one is the record itself.
struct ElementPlace {
    const ElementPlace* outer = nullptr; ///< Of the element that holds its list.
    const ListInfo& list;
    std::size_t index = 0;
    std::string_view name; ///< In a list that is by name.
};

/// Such as `clip 2` or `bus "sfx"`, and empty for the record itself.
std::string describe(const ElementPlace* place);
/// Such as `cue "click", gain_db`. Either may be empty.
std::string within(std::string place, std::string_view part);

template <class Element>
ElementPlace placeIn(const ElementPlace* outer, const ListInfo& list, std::size_t index, const Element& element) {
    if constexpr (Keyed<Element>)
        if (list.isByName) return {outer, list, index, element.*Schema<Element>::keyedBy};
    return {outer, list, index, {}};
}

/// Calls `visit(holder, const ElementPlace*)` with the record and then with each element that has settings. They are
/// const if the record is.
template <class Record, class Visit>
void forEachHolder(Record& record, const Visit& visit, const ElementPlace* place = nullptr) {
    visit(record, place);
    forEachList<std::remove_const_t<Record>>([&]<class Owner, class Element>(const List<Owner, Element>& list) {
        if constexpr (Described<Element>) {
            std::size_t index = 0;
            for (auto& element : record.*list.member) {
                const ElementPlace inner = placeIn(place, list, index++, element);
                forEachHolder(element, visit, &inner);
            }
        }
    });
}

/// Calls `visit(key)` for each key that a file may give a record of this type.
template <class Record, class Visit>
void forEachKey(const Visit& visit) {
    if constexpr (requires { Schema<Record>::otherKeys; })
        for (const char* key : Schema<Record>::otherKeys) visit(key);
    forEachList<Record>([&](const ListInfo& list) { visit(list.key); });
    for (const FieldInfo& field : fieldsOf<Record>()) visit(field.key);
}

/// The text by which a merge knows an element again. Empty for one that is known only by its place.
template <Described Element>
std::string identityOf(const Element& element) {
    if constexpr (Keyed<Element>)
        return foldCase(element.*Schema<Element>::keyedBy);
    else if constexpr (requires { Schema<Element>::identity(element); })
        return Schema<Element>::identity(element);
    else
        return {};
}

/// Rebuilds a list from the elements at these indexes.
template <Described Element>
void rearrange(std::vector<Element>& elements, const std::vector<std::size_t>& indexes) {
    const std::vector<Element> before = std::exchange(elements, {});
    for (const std::size_t index : indexes) elements.push_back(before[index]);
    if constexpr (requires { &Schema<Element>::renumber; }) Schema<Element>::renumber(elements, indexes, before.size());
}

/// Keeps only the marks that say something, so that records which are saved alike are equal. A member may have been
/// assigned since it was marked, and a comment keeps its setting in the file anyway.
template <class Record>
void dropNeedlessMarks(Record& record) {
    forEachHolder(record, []<class Holder>(Holder& holder, const ElementPlace*) {
        if (holder.setDefaults == SetDefaults()) return;
        const SetDefaults marked = std::exchange(holder.setDefaults, {});
        const auto keepIfNeeded = [&](const auto& setting) {
            if (marked.has(setting.bit) && !setting.isSet(holder)) holder.setDefaults.put(setting.bit, true);
        };
        for (const Field<Holder>& field : fieldsOf<Holder>()) keepIfNeeded(field);
        forEachList<Holder>(keepIfNeeded);
    });
}

} // namespace cuestack
