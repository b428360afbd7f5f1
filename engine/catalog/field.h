#pragma once

#include "engine/catalog/choices.h"
#include "engine/json/json.h"

#include <cstdint>
#include <span>
#include <type_traits>
#include <variant>

namespace cuestack {

struct KindInfo;

/// A setting's value. `monostate` is "none", for the fields that allow it.
using Value = std::variant<std::monostate, bool, double, std::string>;

enum class FieldType { Flag, Number, Integer, Text, Choice, Reference };
enum class Unit { None, Decibels, Pan, Semitones, Milliseconds, Frames, Hertz, Percent };

/// When a file holds a setting or a list.
enum class Saved {
    WhenSet,
    Always,   ///< It is saved even when it is not set.
    Required, ///< The same, and a file without it is refused.
};

/// Marks the settings and lists of one record that are set although they hold their defaults. Any other value is set
/// by being there, so code may assign a member directly.
class SetDefaults {
public:
    static constexpr int bits = 64;

    bool has(int bit) const { return (marks_ >> bit & 1) != 0; }
    void put(int bit, bool isMarked) {
        marks_ = (marks_ & ~(std::uint64_t{1} << bit)) | std::uint64_t{isMarked} << bit;
    }
    bool operator==(const SetDefaults&) const = default;

private:
    std::uint64_t marks_ = 0;
};

/// Describes a setting once, for JSON, the schema, validation, table columns and the inspector.
struct FieldInfo {
    const char* key = ""; ///< Fixed once released.
    const char* label = "";
    const char* help = "";
    const char* group = ""; ///< The inspector's heading; empty for the common settings.
    FieldType type = FieldType::Number;
    Unit unit = Unit::None;
    double min = 0;
    double max = 0;
    const char* unsetLabel = nullptr; ///< What "none" means, for the fields that allow it.
    Value defaultValue;
    std::span<const Choice> choices; ///< For a `Choice`, whose value is one of their keys, in any letter case.
    double dragSpan = 0; ///< For a number in the game's own units: about what a drag of 200 pixels should cover.
    const KindInfo* target = nullptr; ///< What a `Reference` names. A record's schema gives it, and the type too.
    Saved saved = Saved::WhenSet;
    bool isPath = false;                 ///< Backslashes in it are read as `/`.
    int bit = 0;                         ///< In its owner's `setDefaults`. `fieldTable` gives it.
    std::optional<double> startingValue; ///< What a drag or a switch first gives a number that is "none".
    bool isInInspector = true;

    /// Why this value cannot be stored, if it cannot. The one place where settings are checked.
    std::optional<std::string> refusal(const Value& value) const;
    std::optional<std::string> refusalOfJson(const Json& json) const;
};

/// Values that are stored must have no `refusal`. An owner with no `setDefaults`, such as a command, keeps no marks.
template <class Owner>
struct Field : FieldInfo {
    Value (*get)(const Owner&) = nullptr;
    void (*store)(Owner&, const Value&) = nullptr;

    /// Whether its file holds it. A comment keeps its setting there.
    bool isSet(const Owner& owner) const {
        return owner.setDefaults.has(bit) || get(owner) != defaultValue || owner.comments.standBy(key);
    }
    /// It is then saved even if this is its default.
    void set(Owner& owner, const Value& value) const {
        store(owner, value);
        if constexpr (requires { owner.setDefaults; })
            owner.setDefaults.put(bit, saved == Saved::WhenSet && get(owner) == defaultValue);
    }
    /// As the editor does it: a value that returns to its default is unset, so that trying one leaves no trace.
    void edit(Owner& owner, const Value& value) const {
        store(owner, value);
        if constexpr (requires { owner.setDefaults; }) owner.setDefaults.put(bit, false);
    }
    void unset(Owner& owner) const { edit(owner, defaultValue); }

    /// In value, and in being set.
    bool isSame(const Owner& one, const Owner& other) const {
        return one.setDefaults.has(bit) == other.setDefaults.has(bit) && get(one) == get(other);
    }
    void copy(Owner& to, const Owner& from) const {
        store(to, get(from));
        to.setDefaults.put(bit, from.setDefaults.has(bit));
    }
};

template <class Owner>
using Fields = std::span<const Field<Owner>>;

template <class Owner>
const Field<Owner>* findField(Fields<Owner> fields, std::string_view key) {
    for (const Field<Owner>& field : fields)
        if (key == field.key) return &field;
    return nullptr;
}

/// Whether a file can hold it as a name, a path or a setting's text.
bool isStorableText(std::string_view text);

/// Null when none has this key.
const Choice* findChoice(std::span<const Choice> choices, std::string_view key);

Json toJson(const Value& value);
/// Nothing for an array or an object.
std::optional<Value> toValue(const Json& json);

namespace detail {

template <class T>
Value wrap(const T& member) {
    if constexpr (requires { member.has_value(); })
        return member ? wrap(*member) : Value();
    else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>)
        return member;
    else if constexpr (std::is_enum_v<T>)
        return std::string(choiceOf(member).key);
    else
        return static_cast<double>(member);
}

template <class T>
void unwrap(T& member, const Value& value) {
    if constexpr (requires { member.has_value(); }) {
        member.reset();
        if (!std::holds_alternative<std::monostate>(value)) unwrap(member.emplace(), value);
    } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
        member = std::get<T>(value);
    } else if constexpr (std::is_enum_v<T>) {
        member = static_cast<T>(findChoice(choicesOf(member), std::get<std::string>(value)) - choicesOf(member).data());
    } else {
        member = static_cast<T>(std::get<double>(value));
    }
}

template <class Owner, class T>
Owner ownerOf(T Owner::*);

/// Apart from `makeField`, so that its code is there once for an owner, and not once for each of its settings.
template <class Owner>
Field<Owner> boundField(const FieldInfo& info, Value (*get)(const Owner&), void (*store)(Owner&, const Value&)) {
    Field<Owner> field{info, get, store};
    field.defaultValue = get(Owner{});
    return field;
}

} // namespace detail

/// Binds a description to a member, whose initialiser is the default.
template <auto Member, class Owner = decltype(detail::ownerOf(Member))>
auto makeField(const FieldInfo& info) {
    return detail::boundField<Owner>(
        info, [](const Owner& owner) { return detail::wrap(owner.*Member); },
        [](Owner& owner, const Value& value) { detail::unwrap(owner.*Member, value); });
}

} // namespace cuestack
