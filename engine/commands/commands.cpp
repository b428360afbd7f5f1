#include "engine/commands/commands.h"

#include "engine/commands/command_table.h"

namespace cuestack {
namespace {

template <class Struct>
concept ActsOnPlay = requires(Struct command) {
    command.play = PlayHandle();
};

GivenKeys findKeys(const CommandType& type, KeyReader& reader) {
    GivenKeys given;
    const std::span<Option> options = reader.offerTo(type.keyNames);
    for (std::size_t index = 0; index < options.size(); ++index) {
        const std::uint8_t* place = type.keyPlaces.find(options[index].key);
        if (!place || given.has(*place)) continue;
        given.add(*place, index);
        options[index].isRead = true;
    }
    return given;
}

} // namespace

Play* playOf(Command& command) {
    return std::visit(
        []<class Struct>(Struct& any) -> Play* {
            if constexpr (std::is_same_v<Struct, Play>) return &any;
            if constexpr (requires { any.play.cue; }) return &any.play;
            return nullptr;
        },
        command);
}

std::optional<PlayHandle> targetOf(const Command& command) {
    return std::visit(
        []<class Struct>(const Struct& any) -> std::optional<PlayHandle> {
            if constexpr (ActsOnPlay<Struct>) return any.play;
            return std::nullopt;
        },
        command);
}

void setTarget(Command& command, PlayHandle play) {
    std::visit(
        [&]<class Struct>(Struct& any) {
            if constexpr (ActsOnPlay<Struct>) any.play = play;
        },
        command);
}

void CommandType::indexKeys() {
    if (keys.size() >= std::numeric_limits<KeySet>::digits) throw std::logic_error("a command has too many keys");
    for (const CommandKey& key : keys) {
        if (key.isRequired()) requiredKeys |= KeySet{1} << keyNames.size();
        keyPlaces.add(key.key, static_cast<std::uint8_t>(keyNames.size()));
        keyNames.emplace_back(key.key);
    }
}

const CommandKey* CommandType::findKey(std::string_view key) const {
    const std::uint8_t* place = keyPlaces.find(key);
    return place ? &keys[*place] : nullptr;
}

const CommandType* findCommandType(std::string_view name) {
    const auto found = std::ranges::find(commandTypes(), name, &CommandType::name);
    return found == commandTypes().end() ? nullptr : &*found;
}

Command readCommand(const CommandType& type, const CommandSource& source) {
    Command command = type.blank;
    readKeys(type, findKeys(type, source.keys), source, command);
    if (type.check) type.check(command, source.keys);
    return command;
}

std::optional<Command> readCommand(const CommandSource& source) {
    source.keys.require("do");
    const std::string name = source.keys.text("do");
    if (const CommandType* type = findCommandType(name)) return readCommand(*type, source);
    std::vector<std::string_view> known;
    std::ranges::transform(commandTypes(), std::back_inserter(known), &CommandType::name);
    if (!name.empty()) source.keys.failUnknown("do", "command", name, known);
    return std::nullopt;
}

void checkOptions(const CommandType& type, const CommandSource& source) {
    Command unused = type.blank;
    readKeys(type, findKeys(type, source.keys), source, unused, type.arguments);
}

void writeCommand(Command command, const StepDraft& draft) {
    const CommandType& type = typeOf(command);
    draft.object.add("do", Json::ofString(type.name));
    for (const CommandKey& key : type.keys) key.write(key, draft, command);
}

} // namespace cuestack
