#include "engine/scenario/action_reader.h"

#include "engine/catalog/field_tables.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

constexpr std::array<std::string_view, 3> unbuiltCommands{"message", "event", "set_score"};

using StepAction = ScenarioStep::Action;

/// A step's settings take the ranges of the cue's.
template <class T>
std::optional<T> readSetting(KeyReader& keys, const char* key) {
    return keys.read<T>(fieldOf<Cue>(key));
}

std::optional<double> readFade(KeyReader& keys) {
    return keys.read<double>({.key = "fade_ms", .max = fieldOf<Cue>("fade_out_ms").max});
}

bool readIsOn(KeyReader& keys) {
    return keys.read<bool>({.key = "on", .type = FieldType::Flag}).value_or(true);
}

std::optional<double> readDistance(KeyReader& keys) {
    return keys.read<double>({.key = "distance", .max = maxMagnitude});
}

std::vector<ParameterValue> readOwnValues(KeyReader& keys, const ProjectNames& names) {
    std::vector<ParameterValue> values;
    const Json* object = keys.member("parameters");
    if (!object) return values;
    const auto isNumber = [](const Json& item) { return item.type == Json::Type::Number; };
    if (object->type != Json::Type::Object || !std::ranges::all_of(object->items, isNumber)) {
        keys.fail("parameters", R"(must be an object of numbers, such as { "speed": 0.5 })");
    } else if (object->items.size() > maxPlayParameters) {
        keys.fail("parameters", fmt::format("more than the limit of {} parameters for one play", maxPlayParameters));
    } else {
        for (const Json& item : object->items) {
            names.parameter.check(keys, "parameters", item.key);
            values.push_back({item.key, item.number});
        }
    }
    return values;
}

/// The keys that a play and an emitter share.
Play readSound(KeyReader& keys, const ProjectNames& names, bool needsCue) {
    return {.cue = needsCue ? keys.requiredText("cue") : keys.text("cue"),
            .stack = names.stack.optional(keys),
            .async = keys.read<bool>(fieldOf<Stack>("async")),
            .priority = readSetting<int>(keys, "priority"),
            .gainDb = readSetting<double>(keys, "gain_db").value_or(0),
            .pan = readSetting<double>(keys, "pan").value_or(0),
            .pitchSt = readSetting<double>(keys, "pitch_st").value_or(0),
            .position = keys.position("position"),
            .distance = readDistance(keys),
            .parameters = readOwnValues(keys, names),
            .owner = keys.tag("owner").value_or(""),
            .scope = keys.tag("scope").value_or(""),
            .deadlineMs = readSetting<double>(keys, "deadline_ms")};
}

StepAction readPlay(KeyReader& keys, const ProjectNames& names) {
    Play play = readSound(keys, names, true);
    play.loop = readSetting<bool>(keys, "loop");
    play.identity = keys.wholeNumber<std::int64_t>("identity");
    return PlayStep{std::move(play), keys.text("as")};
}

StepAction readStop(KeyReader& keys, const ProjectNames& /*names*/) {
    return StopStep{keys.text("play"),
                    {.fadeMs = readFade(keys),
                     .owner = keys.tag("owner"),
                     .scope = keys.tag("scope"),
                     .identity = keys.wholeNumber<std::int64_t>("identity")}};
}

StepAction readSetPlay(KeyReader& keys, const ProjectNames& names) {
    return SetPlayStep{keys.requiredText("play"),
                       {.gainDb = readSetting<double>(keys, "gain_db"),
                        .pan = readSetting<double>(keys, "pan"),
                        .pitchSt = readSetting<double>(keys, "pitch_st"),
                        .loop = readSetting<bool>(keys, "loop"),
                        .position = keys.position("position"),
                        .distance = readDistance(keys),
                        .parameters = readOwnValues(keys, names)}};
}

StepAction readSetParameter(KeyReader& keys, const ProjectNames& names) {
    ParameterValue change{names.parameter.required(keys),
                          keys.read<double>({.key = "value", .min = -maxMagnitude, .max = maxMagnitude}).value_or(0)};
    keys.require("value");
    std::string label = keys.text("play");
    if (label.empty()) return change;
    return SetPlayStep{std::move(label), {.parameters = {std::move(change)}}};
}

StepAction readSetListener(KeyReader& keys, const ProjectNames& /*names*/) {
    const SetListener change{keys.position("position"), keys.position("right")};
    if (change.right == Position()) keys.fail("right", "must point somewhere, so it cannot be all zeros");
    return change;
}

StepAction readSetEmitter(KeyReader& keys, const ProjectNames& names) {
    keys.require("emitter");
    const bool isOn = readIsOn(keys);
    return SetEmitter{keys.tag("emitter").value_or(""),
                      isOn,
                      readSound(keys, names, isOn),
                      readSetting<double>(keys, "interval_ms"),
                      readSetting<double>(keys, "interval_jitter_ms"),
                      readFade(keys)};
}

template <bool paused>
StepAction readPause(KeyReader& keys, const ProjectNames& names) {
    return PauseStep{names.bus.optional(keys).value_or(masterBusName), paused};
}

StepAction readStartStack(KeyReader& keys, const ProjectNames& names) {
    return StartStackStep{names.stack.required(keys)};
}

StepAction readClearStack(KeyReader& keys, const ProjectNames& names) {
    return ClearStackStep{names.stack.required(keys), readFade(keys)};
}

template <bool open>
StepAction readBankStep(KeyReader& keys, const ProjectNames& names) {
    return BankStep{names.bank.required(keys), open};
}

StepAction readSetCue(KeyReader& keys, const ProjectNames& /*names*/) {
    return SetCue{keys.requiredText("cue"), readSetting<double>(keys, "gain_db"), readSetting<double>(keys, "pan"),
                  readSetting<bool>(keys, "loop")};
}

StepAction readSetBus(KeyReader& keys, const ProjectNames& names) {
    return SetBus{names.bus.required(keys), keys.read<double>(fieldOf<Bus>("gain_db")),
                  keys.read<bool>(fieldOf<Bus>("mute"))};
}

StepAction readSetSnapshot(KeyReader& keys, const ProjectNames& names) {
    return SetSnapshot{names.snapshot.required(keys), readIsOn(keys), readFade(keys)};
}

struct CommandReader {
    std::string_view name;
    StepAction (*read)(KeyReader&, const ProjectNames&);
};

constexpr std::array<CommandReader, 15> commandReaders{{
    {"play", readPlay},
    {"stop", readStop},
    {"start_stack", readStartStack},
    {"clear_stack", readClearStack},
    {"open_bank", readBankStep<true>},
    {"close_bank", readBankStep<false>},
    {"set_cue", readSetCue},
    {"set_bus", readSetBus},
    {"set_play", readSetPlay},
    {"set_parameter", readSetParameter},
    {"set_listener", readSetListener},
    {"set_emitter", readSetEmitter},
    {"set_snapshot", readSetSnapshot},
    {"pause", readPause<true>},
    {"resume", readPause<false>},
}};

void refuseCommand(KeyReader& keys, const std::string& command) {
    if (std::ranges::find(unbuiltCommands, command) != unbuiltCommands.end())
        return keys.fail("do", fmt::format("the command {} is not supported by this version", inQuotes(command)));
    std::vector<std::string_view> known;
    known.reserve(commandReaders.size());
    for (const CommandReader& reader : commandReaders) known.push_back(reader.name);
    keys.failUnknown("do", "command", command, known);
}

} // namespace

void KnownNames::check(KeyReader& keys, const char* key, const std::string& name) const {
    if (!folded_.contains(foldCase(name))) keys.failUnknown(key, kind_, name, names_);
}

std::string KnownNames::required(KeyReader& keys) const {
    std::string name = keys.requiredText(kind_);
    if (!name.empty()) check(keys, kind_, name);
    return name;
}

std::optional<std::string> KnownNames::optional(KeyReader& keys) const {
    std::string name = keys.text(kind_);
    if (name.empty()) return std::nullopt;
    check(keys, kind_, name);
    return name;
}

std::optional<ScenarioStep::Action> readAction(KeyReader& keys, const ProjectNames& names) {
    const std::string command = keys.requiredText("do");
    const auto reader = std::ranges::find(commandReaders, command, &CommandReader::name);
    if (reader != commandReaders.end()) return reader->read(keys, names);
    if (!command.empty()) refuseCommand(keys, command);
    return std::nullopt;
}

} // namespace cuestack
