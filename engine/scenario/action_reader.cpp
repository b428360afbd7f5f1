#include "engine/scenario/action_reader.h"

#include "engine/base/limits.h"
#include "engine/catalog/records.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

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

/// The keys that all commands which play something share.
Play readSound(KeyReader& keys, const ProjectNames& names, std::string cue) {
    return {.cue = std::move(cue),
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

Play readOnePlay(KeyReader& keys, const ProjectNames& names, std::string cue) {
    Play play = readSound(keys, names, std::move(cue));
    play.loop = readSetting<bool>(keys, "loop");
    play.identity = keys.wholeNumber<std::int64_t>("identity");
    return play;
}

StepAction readPlay(KeyReader& keys, const ProjectNames& names) {
    return PlayStep{readOnePlay(keys, names, keys.requiredText("cue")), keys.text("as"),
                    keys.read<bool>({.key = "called_off", .type = FieldType::Flag}).value_or(false)};
}

StepAction readPreview(KeyReader& keys, const ProjectNames& names) {
    const std::string name = keys.requiredText("cue");
    const std::optional<CueId> cue = names.findCue(name, names.bank.optional(keys));
    if (!cue && !name.empty()) names.refuseCue(keys, "cue", name);
    const FieldInfo place{.key = "clip", .type = FieldType::Integer, .min = 1, .max = limits::clipsPerCue};
    const std::optional<std::size_t> clip = keys.read<std::size_t>(place);
    FieldInfo from = fieldOf<Clip>("start_frame");
    from.key = "from_frame";
    return PreviewStep{{cue.value_or(CueId()), clip ? std::optional(*clip - 1) : std::nullopt, keys.read<Frames>(from),
                        readSetting<bool>(keys, "loop")},
                       keys.text("as")};
}

/// For a command whose cue the project chooses. Games often hold the level of these as a percentage.
Play readRequest(KeyReader& keys, const ProjectNames& names) {
    Play play = readOnePlay(keys, names, {});
    if (const auto volume = keys.read<double>({.key = "volume_percent", .max = 100}))
        play.gainDb += *volume > 0 ? 20 * std::log10(*volume / 100) : -maxMagnitude;
    return play;
}

/// A game's own words, which unlike a name may be empty or long.
std::string readWords(KeyReader& keys, const char* key) {
    constexpr std::size_t mostBytes = 65536;
    keys.require(key);
    const Json* text = keys.member(key);
    if (text && (text->type != Json::Type::String || text->text.size() > mostBytes))
        keys.fail(key, fmt::format("must be text of at most {} bytes", mostBytes));
    return text ? text->text : std::string();
}

StepAction readMessage(KeyReader& keys, const ProjectNames& names) {
    return RequestStep<Message>{{readWords(keys, "text"), readRequest(keys, names)}, keys.text("as")};
}

StepAction readEvent(KeyReader& keys, const ProjectNames& names) {
    GameEvent event{.name = keys.requiredText("name"),
                    .play = readRequest(keys, names),
                    .emitter = keys.tag("emitter").value_or("")};
    if (const Json* values = keys.member("values")) {
        const auto isPlain = [](const Json& item) { return toValue(item).has_value(); };
        if (values->type != Json::Type::Object || !std::ranges::all_of(values->items, isPlain))
            keys.fail("values", R"(must be an object of plain values, such as { "surface": "grass" })");
        event.values = valuesOf(values->items);
    }
    return RequestStep<GameEvent>{std::move(event), keys.text("as")};
}

StepAction readPlayNotes(KeyReader& keys, const ProjectNames& names) {
    PlayNotes phrase{names.instrument.required(keys), readWords(keys, "notes"), readRequest(keys, names),
                     keys.read<double>(fieldOf<Instrument>("note_ms"))};
    if (const std::optional<std::string> fault = faultOfNotes(phrase.notes)) keys.fail("notes", *fault);
    return RequestStep<PlayNotes>{std::move(phrase), keys.text("as")};
}

StepAction readSay(KeyReader& keys, const ProjectNames& names) {
    return RequestStep<Say>{{readWords(keys, "text"),
                             {keys.tag("speaker"), readSetting<Gender>(keys, "gender"), keys.tag("tone")},
                             readRequest(keys, names)},
                            keys.text("as")};
}

StepAction readSetScore(KeyReader& keys, const ProjectNames& names) {
    const Json* score = keys.member("score");
    const bool stops = score && score->type == Json::Type::Null;
    return SetScore{stops ? std::nullopt : std::optional(names.score.required(keys)),
                    keys.read<Sync>(fieldOf<Score>("sync")), readFade(keys)};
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
                      readSound(keys, names, isOn ? keys.requiredText("cue") : keys.text("cue")),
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

constexpr std::array<CommandReader, 21> commandReaders{{
    {"play", readPlay},
    {"preview", readPreview},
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
    {"message", readMessage},
    {"event", readEvent},
    {"set_score", readSetScore},
    {"play_notes", readPlayNotes},
    {"say", readSay},
    {"pause", readPause<true>},
    {"resume", readPause<false>},
}};

void refuseCommand(KeyReader& keys, const std::string& command) {
    std::vector<std::string_view> known;
    known.reserve(commandReaders.size());
    for (const CommandReader& reader : commandReaders) known.push_back(reader.name);
    keys.failUnknown("do", "command", command, known);
}

} // namespace

std::optional<std::string> faultOfNotes(std::string_view notes) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < notes.size(); ++at) {
        if (findNote(notes[at]))
            ++count;
        else if (notes[at] != ' ' && notes[at] != ',')
            return fmt::format("must be the letters A to G, not {}", inQuotes(characterAt(notes, at)));
    }
    if (count > maxPhraseNotes) return fmt::format("must be at most {} notes", maxPhraseNotes);
    return std::nullopt;
}

std::optional<ScenarioStep::Action> readAction(KeyReader& keys, const ProjectNames& names) {
    const std::string command = keys.requiredText("do");
    const auto reader = std::ranges::find(commandReaders, command, &CommandReader::name);
    if (reader != commandReaders.end()) return reader->read(keys, names);
    if (!command.empty()) refuseCommand(keys, command);
    return std::nullopt;
}

} // namespace cuestack
