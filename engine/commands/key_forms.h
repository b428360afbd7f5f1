#pragma once

#include "engine/catalog/queries/parameter_values.h"
#include "engine/commands/command_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

/// The ways in which a key is spelt. Each form reads a member from a key that is there, and writes it back. Only
/// the table includes this.
namespace cuestack::forms {

/// Leaves out what is unset or empty, and a default that need not be given.
inline void put(const CommandKey& key, const StepDraft& draft, const Value& value) {
    if (value == Value() || value == Value(std::string()) || (value == key.defaultValue && !key.isRequired())) return;
    // A gain that a volume has added to may lie outside what can be read.
    const double* number = std::get_if<double>(&value);
    draft.object.add(key.key, toJson(number ? std::clamp(*number, key.min, key.max) : value));
}

/// A flag, a number or a choice.
struct Plain {
    template <class T>
    static void read(const CommandKey& key, const CommandSource& source, T& member) {
        if constexpr (requires { member.has_value(); })
            member = source.keys.read<typename T::value_type>(key);
        else
            member = source.keys.read<T>(key).value_or(member);
    }
    static void write(const CommandKey& key, const StepDraft& draft, const auto& member) {
        put(key, draft, detail::wrap(member));
    }
};

/// Short text, which is checked against the project if it names a record.
struct Name : Plain {
    static std::string nameIn(const CommandKey& key, const CommandSource& source) {
        std::string name = source.keys.text(key.key);
        if (key.target && source.names && !name.empty()) source.names->check(source.keys, key.key, *key.target, name);
        return name;
    }
    static void read(const CommandKey& key, const CommandSource& source, auto& name) { name = nameIn(key, source); }
};

struct NameOrNull {
    static void read(const CommandKey& key, const CommandSource& source, std::optional<std::string>& name) {
        if (!std::holds_alternative<std::monostate>(source.keys.member(key.key)->value)) Name::read(key, source, name);
    }
    static void write(const CommandKey& key, const StepDraft& draft, const std::optional<std::string>& name) {
        draft.object.add(key.key, toJson(detail::wrap(name)));
    }
};

/// Text or a whole number.
struct Tag : Plain {
    static void read(const CommandKey& key, const CommandSource& source, auto& tag) { tag = source.keys.tag(key.key); }
};

/// A game's own words, which unlike a name may be empty or long.
struct Words {
    static void read(const CommandKey& key, const CommandSource& source, std::string& words) {
        constexpr std::size_t mostBytes = 65536;
        const auto* text = std::get_if<std::string_view>(&source.keys.member(key.key)->value);
        if (text && text->size() <= mostBytes)
            words = *text;
        else
            source.keys.fail(key.key, fmt::format("must be text of at most {} bytes", mostBytes));
    }
    static void write(const CommandKey& key, const StepDraft& draft, const std::string& words) {
        draft.object.add(key.key, Json::ofString(words));
    }
};

/// Any 64-bit number.
struct Identity {
    static void read(const CommandKey& key, const CommandSource& source, std::optional<std::int64_t>& number) {
        number = source.keys.wholeNumber<std::int64_t>(key.key);
    }
    static void write(const CommandKey& key, const StepDraft& draft, std::optional<std::int64_t> number) {
        if (number)
            draft.object.add(key.key, Json::ofNumber(static_cast<double>(*number))).text = std::to_string(*number);
    }
};

/// An index, which people count from 1.
struct Ordinal {
    static void read(const CommandKey& key, const CommandSource& source, std::optional<std::size_t>& index) {
        if (const auto number = source.keys.read<std::size_t>(key)) index = *number - 1;
    }
    static void write(const CommandKey& key, const StepDraft& draft, std::optional<std::size_t> index) {
        if (index) put(key, draft, static_cast<double>(*index + 1));
    }
};

struct Coordinates {
    static void read(const CommandKey& key, const CommandSource& source, std::optional<Position>& position) {
        position = source.keys.position(key.key);
    }
    static void write(const CommandKey& key, const StepDraft& draft, const std::optional<Position>& position) {
        if (!position) return;
        Json& list = draft.object.add(key.key, Json::array());
        list.items = {Json::ofNumber(position->x), Json::ofNumber(position->y)};
        if (position->z != 0) list.items.push_back(Json::ofNumber(position->z));
    }
};

/// The place of a label is written as that label, which outlasts a change of their order.
inline Json jsonOfValue(const ParameterValue& given, const Catalog& catalog) {
    if (!given.label.empty()) return Json::ofString(given.label);
    const std::optional<ParameterId> id = catalog.find<Parameter>(given.parameter);
    if (id && !catalog.parameters[*id].labels.empty())
        return Json::ofString(labelAt(catalog.parameters[*id], given.value));
    return Json::ofNumber(std::clamp(given.value, -maxMagnitude, maxMagnitude));
}

/// The value of the parameter that an earlier key has named.
struct NumberOrLabel {
    static void read(const CommandKey& key, const CommandSource& source, Command& command) {
        auto& change = std::get<SetParameter>(command);
        if (!std::holds_alternative<std::string_view>(source.keys.member(key.key)->value))
            return Plain::read(key, source, change.value);
        change.label = source.keys.text(key.key);
        if (source.names && !change.label.empty())
            source.names->checkLabel(source.keys, key.key, change.parameter, change.label);
    }
    static void write(const CommandKey& key, const StepDraft& draft, Command& command) {
        const auto& change = std::get<SetParameter>(command);
        draft.object.add(key.key, jsonOfValue({change.parameter, change.value, change.label}, draft.catalog));
    }
};

/// An object of numbers and labels, each under the name of a parameter.
struct Parameters {
    static void read(const CommandKey& key, const CommandSource& source, std::vector<ParameterValue>& values) {
        KeyReader& keys = source.keys;
        const auto* members = std::get_if<Option::Members>(&keys.member(key.key)->value);
        const auto isValue = [](const Option& member) {
            const auto* label = std::get_if<std::string_view>(&member.value);
            return label ? isStorableText(*label) : std::holds_alternative<double>(member.value);
        };
        if (!members || !std::ranges::all_of(*members, isValue))
            return keys.fail(key.key,
                             R"(must be an object of numbers or labels, such as { "speed": 0.5, "surface": "wood" })");
        if (members->size() > maxPlayParameters)
            return keys.fail(key.key,
                             fmt::format("more than the limit of {} parameters for one play", maxPlayParameters));
        for (const Option& member : *members) {
            if (source.names) source.names->check(keys, key.key, *key.target, member.key);
            ParameterValue& given = values.emplace_back(ParameterValue{std::string(member.key)});
            if (const double* number = std::get_if<double>(&member.value)) {
                given.value = *number;
                continue;
            }
            given.label = std::get<std::string_view>(member.value);
            if (source.names) source.names->checkLabel(keys, key.key, member.key, given.label);
        }
    }
    static void write(const CommandKey& key, const StepDraft& draft, const std::vector<ParameterValue>& values) {
        if (values.empty()) return;
        Json& object = draft.object.add(key.key, Json::object());
        for (const ParameterValue& given : values) object.add(given.parameter, jsonOfValue(given, draft.catalog));
    }
};

/// An object of plain values.
struct Values {
    static void read(const CommandKey& key, const CommandSource& source, EventValues& values) {
        const auto* members = std::get_if<Option::Members>(&source.keys.member(key.key)->value);
        if (!members ||
            !std::ranges::all_of(*members, [](const Option& member) { return member.single().has_value(); }))
            return source.keys.fail(key.key, R"(must be an object of plain values, such as { "surface": "grass" })");
        for (const Option& member : *members)
            values.emplace(member.key, member.digits.empty() ? conditionText(toJson(*member.single())) : member.digits);
    }
    static void write(const CommandKey& key, const StepDraft& draft, const EventValues& values) {
        if (values.empty()) return;
        Json& object = draft.object.add(key.key, Json::object());
        for (const auto& [name, value] : values) object.add(name, Json::ofString(value));
    }
};

/// It adds to a gain, which another key writes.
struct Percent {
    static void read(const CommandKey& key, const CommandSource& source, double& gainDb) {
        if (const auto volume = source.keys.read<double>(key))
            gainDb += *volume > 0 ? 20 * std::log10(*volume / 100) : -maxMagnitude;
    }
    static void write(const CommandKey&, const StepDraft&, double) {}
};

/// The play that a command acts on: a label in a file, and a number in a call.
struct Target {
    static PlayHandle handleIn(const CommandKey& key, const CommandSource& source) {
        if (!source.labels)
            return {.number = static_cast<std::uint64_t>(source.keys.wholeNumber<std::int64_t>(key.key).value_or(0))};
        source.labels->used = source.keys.text(key.key);
        return {};
    }
    static void read(const CommandKey& key, const CommandSource& source, auto& play) { play = handleIn(key, source); }
    static void write(const CommandKey& key, const StepDraft& draft, const auto&) {
        put(key, draft, draft.labels.used);
    }
};

/// The label that a command's plays take. The step holds it, so it has no member.
struct Label {
    static void read(const CommandKey& key, const CommandSource& source, Command& /*command*/) {
        if (!source.labels) return source.keys.fail(key.key, "is for scenarios; keep the number that is returned");
        source.labels->given = source.keys.text(key.key);
    }
    static void write(const CommandKey& key, const StepDraft& draft, Command& /*command*/) {
        put(key, draft, draft.labels.given);
    }
};

// One very cue has two keys: its name, and the bank to find that in.
struct CueOfBank {
    static void read(const CommandKey& key, const CommandSource& source, CueId& cue) {
        const std::string name = source.keys.text(key.key);
        const std::string bank = Name::nameIn(*commandType<Preview>().findKey("bank"), source);
        if (!source.names || name.empty()) return;
        if (const std::optional<CueId> found = source.names->findCue(name, bank))
            cue = *found;
        else
            source.names->refuse(source.keys, key.key, *key.target, name);
    }
    static void write(const CommandKey& key, const StepDraft& draft, CueId cue) {
        const Cue* found = draft.catalog.cues.find(cue);
        put(key, draft, found ? found->name : "(deleted)");
    }
};

struct BankOfCue {
    static void read(const CommandKey&, const CommandSource&, CueId) {}
    static void write(const CommandKey& key, const StepDraft& draft, CueId cue) {
        if (const Cue* found = draft.catalog.cues.find(cue)) put(key, draft, draft.catalog.banks[found->bank].name);
    }
};

/// The command's own struct, or one that it holds.
template <class Part>
Part& partOf(Command& command) {
    if constexpr (std::is_same_v<Part, Play>)
        return *playOf(command);
    else if constexpr (std::is_same_v<Part, SpeakingVoice>)
        return std::get<Say>(command).voice;
    else
        return std::get<Part>(command);
}

/// Binds a description to a member, whose initialiser is the default.
template <auto Member, class Form = Plain>
CommandKey keyOf(FieldInfo info) {
    using Part = decltype(detail::ownerOf(Member));
    if constexpr (std::is_same_v<Form, Plain>) info.defaultValue = detail::wrap(Part{}.*Member);
    return {std::move(info),
            {},
            [](const CommandKey& key, const CommandSource& source, Command& command) {
                Form::read(key, source, partOf<Part>(command).*Member);
            },
            [](const CommandKey& key, const StepDraft& draft, Command& command) {
                Form::write(key, draft, partOf<Part>(command).*Member);
            }};
}

} // namespace cuestack::forms
