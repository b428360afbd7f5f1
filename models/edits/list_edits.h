#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"

/// Edits of any list in a record. An index past the end changes nothing, and a place past it is the last.
/// The steps of a score count each other's places, so they have `score_edits.h`.
namespace cuestack {

/// The kind that a name, or a list of names, refers to. Null when they are only words.
template <class Owner, class Names>
const KindInfo* targetOf(Names Owner::*names) {
    const KindInfo* target = nullptr;
    forEachReference<Owner>([&]<class Target, class Member>(const Reference<Target, Owner, Member>& reference) {
        if constexpr (std::is_same_v<Member, Names>)
            if (reference.member == names) target = &kindOf<Target>;
    });
    return target;
}

/// What can be set in an element: its settings, and before them its name if a file holds it under that.
template <class Owner, Described Element>
std::vector<const Field<Element>*> elementFieldsOf(const List<Owner, Element>& list) {
    std::vector<const Field<Element>*> fields;
    if constexpr (Keyed<Element>) {
        constexpr auto key = Schema<Element>::keyedBy;
        static const auto name = makeField<key>({.key = "name",
                                                 .label = "Name",
                                                 .type = targetOf(key) ? FieldType::Reference : FieldType::Text,
                                                 .target = targetOf(key),
                                                 .bit = aliasesBit}); // An element has no aliases.
        if (list.isByName) fields.push_back(&name);
    }
    for (const Field<Element>& field : fieldsOf<Element>()) fields.push_back(&field);
    return fields;
}

/// Why the record's list cannot take this element; empty when it can. `Document::edit` checks a list's limit.
template <class Id, class Element>
QString refusalToAdd(const Catalog& /*catalog*/, Id /*owner*/, const std::vector<Element>& list, const Element& added) {
    if constexpr (Keyed<Element>)
        for (const Element& element : list)
            if (identityOf(element) == identityOf(added))
                return QObject::tr("%1 is in the list already.").arg(toQt(added.*Schema<Element>::keyedBy));
    return {};
}
QString refusalToAdd(const Catalog& catalog, BusId owner, const std::vector<Send>& list, const Send& added);
QString refusalToAdd(const Catalog& catalog, BusId owner, const std::vector<Duck>& list, const Duck& added);

template <class Owner, class Element>
void insertElement(Catalog& draft, IdOf<Owner> id, std::vector<Element> Owner::*list, const Element& element,
                   std::size_t place = SIZE_MAX) {
    tableOf<Owner>(draft).update(id, [&](Owner& owner) {
        std::vector<Element>& elements = owner.*list;
        if (const QString why = refusalToAdd(draft, id, elements, element); !why.isEmpty()) throw EditRefused(why);
        elements.insert(elements.begin() + static_cast<std::ptrdiff_t>(std::min(place, elements.size())), element);
    });
}

/// An element with its defaults. Where it must name a record, it names the first that the list can take.
/// Any other text that it must have is its noun.
template <class Owner, Described Element>
void addElement(Catalog& draft, IdOf<Owner> id, const List<Owner, Element>& list) {
    Element element;
    for (const Field<Element>* field : elementFieldsOf(list)) {
        if (picksRecord(*field) && field->refusal(field->get(element)))
            for (const Value& name : choicesOf(*field, draft)) {
                field->edit(element, name);
                if (refusalToAdd(draft, id, tableOf<Owner>(draft)[id].*list.member, element).isEmpty()) break;
            }
        if (field->refusal(field->get(element)))
            setField(element, *field, resolved(draft, *field, {std::string(list.noun)}));
    }
    insertElement(draft, id, list.member, element);
}

template <class Owner, class Element>
void removeElement(Catalog& draft, IdOf<Owner> id, std::vector<Element> Owner::*list, std::size_t index) {
    tableOf<Owner>(draft).update(id, [&](Owner& owner) {
        std::vector<Element>& elements = owner.*list;
        if (index < elements.size()) elements.erase(elements.begin() + static_cast<std::ptrdiff_t>(index));
    });
}

/// An element that comes to name something else is refused as a new one would be.
template <class Owner, class Element>
void setElementField(Catalog& draft, IdOf<Owner> id, std::vector<Element> Owner::*list, std::size_t index,
                     const Field<Element>& field, const Entry& entry) {
    const std::vector<Element>& elements = tableOf<Owner>(draft)[id].*list;
    if (index >= elements.size()) return;
    Element changed = elements[index];
    setField(changed, field, resolved(draft, field, entry));
    if (identityOf(changed) == identityOf(elements[index]))
        return tableOf<Owner>(draft).update(id, [&](Owner& owner) { (owner.*list)[index] = changed; });
    removeElement(draft, id, list, index);
    insertElement(draft, id, list, changed, index);
}

/// A typed name as a list should hold it. Refuses one that finds no record of the target's kind.
std::string spellingOf(const Catalog& catalog, const NameIndex& names, const KindInfo* target, const QString& typed);

} // namespace cuestack
