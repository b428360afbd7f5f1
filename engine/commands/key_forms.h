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

[[gnu::noinline]] inline void storeOtherLength(std::string& member, std::string_view text,
                                               const CommandSource& source) {
    if (source.spares && text.size() > member.capacity()) source.spares->lendTo(member);
    member.assign(text);
}

[[gnu::always_inline]] inline void store(std::string& member, std::string_view text, const CommandSource& source) {
    if (member.size() == text.size())
        std::char_traits<char>::copy(member.data(), text.data(), text.size());
    else
        storeOtherLength(member, text, source);
}

inline void store(std::optional<std::string>& member, std::string_view text, const CommandSource& source) {
    store(member ? *member : member.emplace(), text, source);
}

template <class T>
void restore(T& member, const CommandSource& source) {
    if (source.spares)
        source.spares->restore(member, T());
    else
        member = T();
}

/// A flag, a number or a choice.
struct Plain {
    template <class T>
    static void read(const CommandKey& key, const Option& option, const CommandSource& source, T& member) {
        if constexpr (requires { member.has_value(); }) {
            if (const auto value = source.keys.read<typename T::value_type>(key, option))
                member.emplace(*value);
            else
                member.reset();
        } else {
            member = source.keys.read<T>(key, option).value_or(member);
        }
    }
    static void write(const CommandKey& key, const StepDraft& draft, const auto& member) {
        put(key, draft, detail::wrap(member));
    }
};

/// Short text, which is checked against the project if it names a record.
struct Name : Plain {
    [[gnu::always_inline]] static void read(const CommandKey& key, const Option& option, const CommandSource& source,
                                            auto& member) {
        const std::string_view name = source.keys.text(key.key, option);
        if (key.target && source.names && !name.empty()) source.names->check(source.keys, key.key, *key.target, name);
        store(member, name, source);
    }
};

struct NameOrNull {
    static void read(const CommandKey& key, const Option& option, const CommandSource& source,
                     std::optional<std::string>& name) {
        if (std::holds_alternative<std::monostate>(option.value))
            restore(name, source);
        else
            Name::read(key, option, source, name);
    }
    static void write(const CommandKey& key, const StepDraft& draft, const std::optional<std::string>& name) {
        draft.object.add(key.key, toJson(detail::wrap(name)));
    }
};

/// Text or a whole number.
struct Tag : Plain {
    static void read(const CommandKey& key, const Option& option, const CommandSource& source, auto& tag) {
        store(tag, source.keys.tag(key.key, option), source);
    }
};

/// A game's own words, which unlike a name may be empty or long.
struct Words {
    static void read(const CommandKey& key, const Option& option, const CommandSource& source, std::string& words) {
        constexpr std::size_t mostBytes = 65536;
        const auto* text = std::get_if<std::string_view>(&option.value);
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
    static void read(const CommandKey& key, const Option& option, const CommandSource& source,
                     std::optional<std::int64_t>& number) {
        number = source.keys.wholeNumber<std::int64_t>(key.key, option);
    }
    static void write(const CommandKey& key, const StepDraft& draft, std::optional<std::int64_t> number) {
        if (number)
            draft.object.add(key.key, Json::ofNumber(static_cast<double>(*number))).text = std::to_string(*number);
    }
};

/// An index, which people count from 1.
struct Ordinal {
    static void read(const CommandKey& key, const Option& option, const CommandSource& source,
                     std::optional<std::size_t>& index) {
        if (const auto number = source.keys.read<std::size_t>(key, option)) index = *number - 1;
    }
    static void write(const CommandKey& key, const StepDraft& draft, std::optional<std::size_t> index) {
        if (index) put(key, draft, static_cast<double>(*index + 1));
    }
};

struct Coordinates {
    [[gnu::noinline, gnu::cold]] static void refuse(const CommandKey& key, const CommandSource& source) {
        source.keys.fail(key.key, fmt::format("must be [x, y] or [x, y, z], each a number from {} to {}", -maxMagnitude,
                                              maxMagnitude));
    }
    static void read(const CommandKey& key, const Option& option, const CommandSource& source,
                     std::optional<Position>& position) {
        const auto* given = std::get_if<Position>(&option.value);
        if (!given || !isInRange(*given)) return refuse(key, source);
        position.emplace(*given);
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
    static void read(const CommandKey& key, const Option& option, const CommandSource& source, Command& command) {
        auto& change = std::get<SetParameter>(command);
        if (!std::holds_alternative<std::string_view>(option.value)) {
            change.label.clear();
            return Plain::read(key, option, source, change.value);
        }
        change.value = 0;
        store(change.label, source.keys.text(key.key, option), source);
        if (source.names && !change.label.empty())
            source.names->checkLabel(source.keys, key.key, change.parameter, change.label);
    }
    static void write(const CommandKey& key, const StepDraft& draft, Command& command) {
        const auto& change = std::get<SetParameter>(command);
        draft.object.add(key.key, jsonOfValue({change.parameter, change.value, change.label}, draft.catalog));
    }
    static void restore(Command& command, SpareTexts& spares) {
        auto& change = std::get<SetParameter>(command);
        change.value = 0;
        spares.restore(change.label);
    }
};

/// An object of numbers and labels, each under the name of a parameter.
struct Parameters {
    static void read(const CommandKey& key, const Option& option, const CommandSource& source,
                     std::vector<ParameterValue>& values) {
        restore(values, source);
        KeyReader& keys = source.keys;
        const auto* members = std::get_if<Option::Members>(&option.value);
        const auto isValue = [](const Option& member) {
            const auto* label = std::get_if<std::string_view>(&member.value);
            return label ? isStorableText(*label) : std::holds_alternative<double>(member.value);
        };
        if (!members || !std::ranges::all_of(*members, isValue))
            return keys.fail(key.key,
                             R"(must be an object of numbers or labels, such as { "speed": 0.5, "surface": "wood" })");
        if (members->count > maxPlayParameters)
            return keys.fail(key.key,
                             fmt::format("more than the limit of {} parameters for one play", maxPlayParameters));
        for (const Option& member : *members) {
            if (source.names) source.names->check(keys, key.key, *key.target, member.key);
            ParameterValue& given = values.emplace_back();
            store(given.parameter, member.key, source);
            if (const double* number = std::get_if<double>(&member.value)) {
                given.value = *number;
                continue;
            }
            store(given.label, std::get<std::string_view>(member.value), source);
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
    static void read(const CommandKey& key, const Option& option, const CommandSource& source, EventValues& values) {
        values.clear();
        const auto* members = std::get_if<Option::Members>(&option.value);
        if (!members ||
            !std::ranges::all_of(*members, [](const Option& member) { return member.single().has_value(); }))
            return source.keys.fail(key.key, R"(must be an object of plain values, such as { "surface": "grass" })");
        for (const Option& member : *members)
            values.emplace(member.key, member.digits.empty() ? conditionText(toJson(*member.single()))
                                                             : std::string(member.digits));
    }
    static void write(const CommandKey& key, const StepDraft& draft, const EventValues& values) {
        if (values.empty()) return;
        Json& object = draft.object.add(key.key, Json::object());
        for (const auto& [name, value] : values) object.add(name, Json::ofString(value));
    }
};

/// It adds to a gain, which another key writes.
struct Percent {
    static void read(const CommandKey& key, const Option& option, const CommandSource& source, double& gainDb) {
        if (!source.keys.member("gain_db")) gainDb = 0;
        if (const auto volume = source.keys.read<double>(key, option))
            gainDb += *volume > 0 ? 20 * std::log10(*volume / 100) : -maxMagnitude;
    }
    static void write(const CommandKey&, const StepDraft&, double) {}
};

/// The play that a command acts on: a label in a file, and a number in a call.
struct Target {
    static PlayHandle handleIn(const CommandKey& key, const Option& option, const CommandSource& source) {
        if (!source.labels)
            return {.number =
                        static_cast<std::uint64_t>(source.keys.wholeNumber<std::int64_t>(key.key, option).value_or(0))};
        source.labels->used = source.keys.text(key.key, option);
        return {};
    }
    static void read(const CommandKey& key, const Option& option, const CommandSource& source, auto& play) {
        play = handleIn(key, option, source);
    }
    static void write(const CommandKey& key, const StepDraft& draft, const auto&) {
        put(key, draft, draft.labels.used);
    }
};

/// The label that a command's plays take. The step holds it, so it has no member.
struct Label {
    static void read(const CommandKey& key, const Option& option, const CommandSource& source, Command& /*command*/) {
        if (!source.labels) return source.keys.fail(key.key, "is for scenarios; keep the number that is returned");
        source.labels->given = source.keys.text(key.key, option);
    }
    static void write(const CommandKey& key, const StepDraft& draft, Command& /*command*/) {
        put(key, draft, draft.labels.given);
    }
};

// One very cue has two keys: its name, and the bank to find that in.
struct CueOfBank {
    static void read(const CommandKey& key, const Option& option, const CommandSource& source, CueId& cue) {
        const std::string name(source.keys.text(key.key, option));
        std::string bank;
        if (const Option* named = source.keys.member("bank"))
            Name::read(*commandType<Preview>().findKey("bank"), *named, source, bank);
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
    static void read(const CommandKey&, const Option&, const CommandSource&, CueId) {}
    static void write(const CommandKey& key, const StepDraft& draft, CueId cue) {
        if (const Cue* found = draft.catalog.cues.find(cue)) put(key, draft, draft.catalog.banks[found->bank].name);
    }
};

/// The command's own struct, or one that it holds.
template <class Part>
[[gnu::always_inline]] inline Part& partOf(Command& command) {
    if constexpr (std::is_same_v<Part, Play>) {
        // The commonest, without a visit.
        if (auto* emitter = std::get_if<SetEmitter>(&command)) return emitter->play;
        return *playOf(command);
    } else if constexpr (std::is_same_v<Part, SpeakingVoice>) {
        return std::get<Say>(command).voice;
    } else {
        return std::get<Part>(command);
    }
}

/// Binds a description to a member, whose initialiser is the default.
template <auto Member, class Form = Plain>
CommandKey keyOf(FieldInfo info) {
    using Part = decltype(detail::ownerOf(Member));
    if constexpr (std::is_same_v<Form, Plain>) info.defaultValue = detail::wrap(Part{}.*Member);
    return {std::move(info),
            {},
            [](const CommandKey& key, const Option& option, const CommandSource& source, Command& command) {
                Form::read(key, option, source, partOf<Part>(command).*Member);
            },
            [](const CommandKey& key, const StepDraft& draft, Command& command) {
                Form::write(key, draft, partOf<Part>(command).*Member);
            },
            [](Command& command, SpareTexts& spares) {
                static const auto& blank = *new auto(Part{}.*Member);
                spares.restore(partOf<Part>(command).*Member, blank);
            }};
}

} // namespace cuestack::forms
