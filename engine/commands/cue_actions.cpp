#include "engine/commands/cue_actions.h"

namespace cuestack {
namespace {

std::string commandsOfActions() {
    std::string names;
    for (const CommandType& type : commandTypes())
        if (type.isForCues) names.append(names.empty() ? "" : ", ").append(type.name);
    return names;
}

} // namespace

Json stepOf(const CueAction& action) {
    Json step{.type = Json::Type::Object, .line = action.line.number};
    for (const Field<CueAction>& field : fieldsOf<CueAction>())
        if (const Value value = field.get(action); value != field.defaultValue)
            step.add(field.key, toJson(value)).line = step.line;
    // The record cannot tell a score of null, which stops the music, from none.
    if (action.command == commandType<SetScore>().name && !action.score) step.add("score", Json());
    step.items.insert(step.items.end(), action.unknown.begin(), action.unknown.end());
    return step;
}

void takeStep(CueAction& action, const Json& step) {
    for (const Field<CueAction>& field : fieldsOf<CueAction>()) {
        const Json* member = step.find(field.key);
        const Value value = member ? toValue(*member).value_or(Value()) : field.defaultValue;
        if (value != field.get(action)) field.edit(action, value);
    }
    action.unknown.clear();
    for (const Json& member : step.items)
        if (!findField(fieldsOf<CueAction>(), member.key)) action.unknown.push_back(member);
}

bool isKeyOfActions(std::string_view key) {
    return key != "as" && key != "play" && key != "called_off";
}

std::optional<Command> readAction(const CueAction& action, const ProjectNames& names, Problems& problems) {
    const Json step = stepOf(action);
    ScenarioProblems found({}, problems);
    KeyReader keys(step, {}, found);
    if (const CommandType* type = findCommandType(action.command); type && !type->isForCues)
        keys.fail("do", "a cue cannot send " + inQuotes(type->name) + "; it can send " + commandsOfActions());
    for (const Json& member : step.items)
        if (!found.failed() && !isKeyOfActions(member.key))
            keys.fail(member.key.c_str(), "is for scenarios; an action finds plays by their cue, owner or scope");
    if (found.failed()) return std::nullopt;

    keys.member("at_ms");
    std::optional<Command> command = readCommand({keys, &names});
    // A stop whose filter has a slip would stop everything.
    if (command) keys.refuseUnknownKeys();
    return found.failed() ? std::nullopt : command;
}

std::string summaryOf(const CueAction& action) {
    for (const Field<CueAction>& field : fieldsOf<CueAction>())
        if (const Value name = field.get(action); field.target && name != Value())
            return action.command + ' ' + std::get<std::string>(name);
    return action.command;
}

} // namespace cuestack
