#include "engine/commands/commands.h"

#include "engine/commands/command_table.h"

namespace cuestack {
namespace {

template <class Struct>
concept ActsOnPlay = requires(Struct command) {
    command.play = PlayHandle();
};

void readKeys(std::span<const CommandKey> keys, const CommandSource& source, Command& command) {
    for (const CommandKey& key : keys) {
        if (source.keys.hasUnread() && source.keys.member(key.key))
            key.read(key, source, command);
        else if (key.isRequired())
            source.keys.require(key.key);
    }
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

const CommandKey* CommandType::findKey(std::string_view key) const {
    const auto found = std::ranges::find(keys, key, &CommandKey::key);
    return found == keys.end() ? nullptr : &*found;
}

const CommandType* findCommandType(std::string_view name) {
    const auto found = std::ranges::find(commandTypes(), name, &CommandType::name);
    return found == commandTypes().end() ? nullptr : &*found;
}

Command readCommand(const CommandType& type, const CommandSource& source) {
    Command command = type.blank;
    readKeys(type.keys, source, command);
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
    for (const CommandKey& key : std::span(type.keys).first(type.arguments)) source.keys.member(key.key);
    Command unused = type.blank;
    readKeys(std::span(type.keys).subspan(type.arguments), source, unused);
}

void writeCommand(Command command, const StepDraft& draft) {
    const CommandType& type = typeOf(command);
    draft.object.add("do", Json::ofString(type.name));
    for (const CommandKey& key : type.keys) key.write(key, draft, command);
}

} // namespace cuestack
