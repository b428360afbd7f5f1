#pragma once

#include "engine/base/limits.h"
#include "engine/catalog/field.h"

#include <array>
#include <tuple>

/// Describes each record once. Reading, writing, checking, editing, merging and exporting are loops over this.
namespace cuestack {

/// Stands beside each record's struct. Every one has:
///
///     static Fields<Record> fields();    Its settings, in the order saved and shown.
///
/// One of `Kinds` also has:
///
///     KindInfo kind                      Its key, noun and limit.
///     struct Table                       One `RecordTable`, which becomes a member of `Catalog`.
///
/// The element of a list has a `noun`, and may have:
///
///     keyedBy                            A name that no two elements of one list share.
///     identity(element)                  Otherwise, the text by which a merge knows it again.
///     shorthand                          The text that a file may give in place of the whole element.
///     renumber(elements, ...)            For elements that count each other's places.
///
/// Any may have:
///
///     lists = listsOf(listOf(...), ...)  In the order saved. Their elements may have lists of their own.
///     references = std::tuple(referenceTo<Kind>(...), ...)
///     isSpent(record)                    Whether it goes too, once it has lost a reference.
///     otherKeys                          Keys that the reader and the writer handle by hand.
template <class Record>
struct Schema;

/// A record with settings, as against a bare name, number or point in a list.
template <class T>
concept Described = requires(T value) {
    value.setDefaults;
};

/// A record with a name of its own. Its aliases are other names that find it, such as those it had before.
template <class Record>
concept Named = requires(Record record) {
    record.aliases;
};

/// A kind whose order is the user's, and is held in each record's rank.
template <class Record>
concept Ranked = requires(Record record) {
    record.rank;
};

/// An element whose list holds one for each name, as a bus has one send to each other bus.
template <class Element>
concept Keyed = Described<Element> && requires {
    Schema<Element>::keyedBy;
};

template <class Element>
concept HasShorthand = Described<Element> && requires {
    Schema<Element>::shorthand;
};

/// Whether a file holds a kind as an object, with each record under its name, or else as a list.
template <class Record>
inline constexpr bool isSavedByName = Named<Record> && !std::is_same_v<Record, Bank>;

struct KindInfo {
    const char* key = ""; ///< In a file, and the noun's plural. Fixed once released.
    const char* noun = "";
    std::size_t limit = 0;
    ProblemKind whenUnknown = ProblemKind::UnknownName; ///< For a reference that finds no record of this kind.
};

/// Such as `a bus` or `an instrument`.
inline std::string withArticle(std::string_view noun) {
    return (noun.find_first_of("aeiou") == 0 ? "an " : "a ") + std::string(noun);
}

/// There is one for each kind, so its address tells the kind.
template <class Record>
inline constexpr const KindInfo& kindOf = Schema<Record>::kind;

/// Calls `visit(std::type_identity<Record>)` for that kind.
template <class Visit>
void visitKind(const KindInfo& kind, const Visit& visit) {
    forEachKind([&]<class Record>(std::type_identity<Record> each) {
        if (&kind == &kindOf<Record>) visit(each);
    });
}

template <class Record>
Fields<Record> fieldsOf() {
    return Schema<Record>::fields();
}

/// For a key that the table is known to hold.
template <class Record>
const Field<Record>& fieldOf(std::string_view key) {
    return *findField(fieldsOf<Record>(), key);
}

/// How much of a list is one value, for a merge.
enum class ListShape {
    Sequence, ///< Each element is one. Their order counts, and they may repeat.
    Set,      ///< Each element is one, and none repeats.
    Whole,    ///< The list is one, as the points of a curve are.
};

struct ListInfo {
    const char* key = "";     ///< Fixed once released.
    const char* noun = "";    ///< For a place, such as `clip 2`.
    const char* plural = "";  ///< What a file has too many of.
    const char* counted = ""; ///< What an edit makes too many of, such as `clips in a cue`.
    std::size_t limit = 0;
    ListShape shape = ListShape::Sequence;
    Saved saved = Saved::WhenSet;
    bool isByName = false;  ///< A file holds it as an object, with each element under its name.
    bool isSingle = false;  ///< It has at most one element, which a file holds with no brackets.
    bool mayBeBare = false; ///< A file may leave out the brackets around one element.
    const char* help = "";
    int bit = 0; ///< In its owner's `setDefaults`. `listsOf` gives it.
};

template <class Owner, class ElementType>
struct List : ListInfo {
    using Element = ElementType;

    std::vector<Element> Owner::*member = nullptr;

    /// An empty list is set if a file spells it out, as a setting at its default is.
    bool isSet(const Owner& owner) const {
        return !(owner.*member).empty() || owner.setDefaults.has(bit) || owner.comments.standBy(key);
    }
    void set(Owner& owner, std::vector<Element> elements) const {
        owner.setDefaults.put(bit, elements.empty() && saved == Saved::WhenSet);
        owner.*member = std::move(elements);
    }
    void unset(Owner& owner) const {
        owner.setDefaults.put(bit, false);
        (owner.*member).clear();
    }
};

template <class Owner, class Element>
constexpr List<Owner, Element> listOf(std::vector<Element> Owner::*member, ListInfo info) {
    return {info, member};
}

/// Settings take their bits from the lowest up, and lists from the highest down.
inline constexpr int aliasesBit = SetDefaults::bits - 1;

template <class... Lists>
constexpr std::tuple<Lists...> listsOf(Lists... lists) {
    int bit = aliasesBit;
    ((lists.bit = --bit), ...);
    return {lists...};
}

template <Named Record>
inline constexpr List<Record, std::string>
    aliasListOf = listOf<Record, std::string>(&Record::aliases,
                                              {.key = "aliases",
                                               .noun = "alias",
                                               .plural = "names",
                                               .counted = "aliases of one record",
                                               .limit = limits::jsonValues,
                                               .shape = ListShape::Set,
                                               .help = "Another name that finds it. A rename keeps the old name here.",
                                               .bit = aliasesBit});

/// Calls `visit(const List<Record, Element>&)` for each of its lists, and last for its aliases.
template <class Record, class Visit>
constexpr void forEachList(const Visit& visit) {
    if constexpr (requires { Schema<Record>::lists; })
        std::apply([&](const auto&... lists) { (visit(lists), ...); }, Schema<Record>::lists);
    if constexpr (Named<Record>) visit(aliasListOf<Record>);
}

/// What becomes of a reference when its target is deleted.
enum class OnDelete {
    Clear,         ///< The setting is unset, or the name leaves its list.
    RemoveElement, ///< The element that holds it leaves its list.
    UseParent,     ///< It names the bus that the deleted one fed.
};

struct ReferenceInfo {
    const char* key = ""; ///< Of the setting or the list.
    OnDelete onDelete = OnDelete::Clear;
    bool mayBeFile = false; ///< A name that finds no cue is a sound's path.
};

/// `Member` is a name, an optional name or a list of names.
template <class TargetKind, class Owner, class Member>
struct Reference : ReferenceInfo {
    using Target = TargetKind;

    Member Owner::*member = nullptr;
};

template <class Target, class Owner, class Member>
constexpr Reference<Target, Owner, Member> referenceTo(Member Owner::*member, ReferenceInfo info) {
    return {info, member};
}

/// Calls `visit(const Reference<Target, Record, Member>&)` for each of its own, and not for those in its lists.
template <class Record, class Visit>
constexpr void forEachReference(const Visit& visit) {
    if constexpr (requires { Schema<Record>::references; })
        std::apply([&](const auto&... references) { (visit(references), ...); }, Schema<Record>::references);
}

} // namespace cuestack
