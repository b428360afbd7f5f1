#pragma once

#include "engine/catalog/choices.h"
#include "engine/json/json.h"

#include <span>
#include <type_traits>
#include <variant>

namespace cuestack {

/// A setting's value. `monostate` is "not set", for the fields that allow it.
using Value = std::variant<std::monostate, bool, double, std::string>;

enum class FieldType { Flag, Number, Integer, Text, Choice, StackName, BusName, ParameterName, ScoreName, CueName };
enum class Unit { None, Decibels, Pan, Semitones, Milliseconds, Frames, Hertz };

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
    const char* unsetLabel = nullptr; ///< What "not set" means, for the fields that allow it.
    Value defaultValue;
    std::span<const Choice> choices; ///< For a `Choice`, whose value is one of their keys, in any letter case.
    double dragSpan = 0; ///< For a number in the game's own units: about what a drag of 200 pixels should cover.
    /// An earlier release kept this key as an unknown one, whatever it held. So a value that is refused does not keep
    /// the file from opening: it stays among the unknown keys, and validation gives the error.
    bool wasOnceFree = false;

    /// Why this value cannot be stored, if it cannot. The one place where settings are checked.
    std::optional<std::string> refusal(const Value& value) const;
    std::optional<std::string> refusalOfJson(const Json& json) const;
};

template <class Owner>
struct Field : FieldInfo {
    Value (*get)(const Owner&) = nullptr;
    void (*set)(Owner&, const Value&) = nullptr; ///< For a value with no `refusal`.
};

template <class Owner>
using Fields = std::span<const Field<Owner>>;

template <class Owner>
const Field<Owner>* findField(Fields<Owner> fields, std::string_view key) {
    for (const Field<Owner>& field : fields)
        if (key == field.key) return &field;
    return nullptr;
}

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

} // namespace detail

/// Binds a description to a member, whose initialiser is the default.
template <auto Member>
auto makeField(FieldInfo info) {
    using Owner = decltype(detail::ownerOf(Member));
    info.defaultValue = detail::wrap(Owner{}.*Member);
    return Field<Owner>{std::move(info), [](const Owner& owner) { return detail::wrap(owner.*Member); },
                        [](Owner& owner, const Value& value) { detail::unwrap(owner.*Member, value); }};
}

} // namespace cuestack
