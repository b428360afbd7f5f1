#include "engine/catalog/field_tables.h"
#include "engine/catalog/text.h"
#include "engine/scenario/key_reader.h"
#include "engine/scenario/timeline.h"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <unordered_set>

namespace cuestack {
namespace {

constexpr std::array<std::string_view, 10> unbuiltCommands{
    "set_play", "set_parameter", "set_listener", "set_emitter", "set_snapshot",
    "pause",    "resume",        "message",      "event",       "set_score"};

FieldInfo timeField(const char* key) {
    return {.key = key, .max = limits::scenarioMs};
}

/// The names of one kind of record, which a step may use in any letter case.
class KnownNames {
public:
    template <class Record>
    KnownNames(const char* key, const RecordTable<Record>& records) : key_(key) {
        records.forEach([&](auto /*id*/, const Record& record) {
            names_.push_back(record.name);
            folded_.insert(foldCase(record.name));
        });
    }

    std::string required(KeyReader& keys) const { return check(keys, keys.requiredText(key_)); }
    std::optional<std::string> optional(KeyReader& keys) const {
        std::string name = check(keys, keys.text(key_));
        return name.empty() ? std::nullopt : std::optional(std::move(name));
    }

private:
    std::string check(KeyReader& keys, std::string name) const {
        if (!name.empty() && !folded_.contains(foldCase(name))) keys.failUnknown(key_, key_, name, names_);
        return name;
    }

    const char* key_;
    std::vector<std::string_view> names_;
    std::unordered_set<std::string> folded_;
};

struct ProjectNames {
    KnownNames stack;
    KnownNames bus;
    KnownNames bank;
};

using StepAction = ScenarioStep::Action;

/// A step's settings take the ranges of the cue's.
template <class T>
std::optional<T> readSetting(KeyReader& keys, const char* key) {
    return keys.read<T>(fieldOf<Cue>(key));
}

std::optional<double> readFade(KeyReader& keys) {
    return keys.read<double>({.key = "fade_ms", .max = fieldOf<Cue>("fade_out_ms").max});
}

StepAction readPlay(KeyReader& keys, const ProjectNames& names) {
    for (const char* key : {"position", "owner", "identity"}) keys.refuseUnbuilt(key);
    return PlayStep{{.cue = keys.requiredText("cue"),
                     .stack = names.stack.optional(keys),
                     .async = keys.read<bool>(fieldOf<Stack>("async")),
                     .priority = readSetting<int>(keys, "priority"),
                     .loop = readSetting<bool>(keys, "loop"),
                     .gainDb = readSetting<double>(keys, "gain_db").value_or(0),
                     .pan = readSetting<double>(keys, "pan").value_or(0),
                     .pitchSt = readSetting<double>(keys, "pitch_st").value_or(0)},
                    keys.text("as")};
}

StepAction readStop(KeyReader& keys, const ProjectNames& /*names*/) {
    keys.refuseUnbuilt("owner");
    return StopStep{keys.text("play"), readFade(keys)};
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

struct CommandReader {
    std::string_view name;
    StepAction (*read)(KeyReader&, const ProjectNames&);
};

constexpr std::array<CommandReader, 8> commandReaders{{
    {"play", readPlay},
    {"stop", readStop},
    {"start_stack", readStartStack},
    {"clear_stack", readClearStack},
    {"open_bank", readBankStep<true>},
    {"close_bank", readBankStep<false>},
    {"set_cue", readSetCue},
    {"set_bus", readSetBus},
}};

void refuseCommand(KeyReader& keys, const std::string& command) {
    if (std::ranges::find(unbuiltCommands, command) != unbuiltCommands.end())
        return keys.fail("do", fmt::format("the command {} is not supported by this version", inQuotes(command)));
    std::vector<std::string_view> known;
    known.reserve(commandReaders.size());
    for (const CommandReader& reader : commandReaders) known.push_back(reader.name);
    keys.failUnknown("do", "command", command, known);
}

std::string placeOfStep(std::size_t index) {
    return fmt::format("step {}", index + 1);
}

ScenarioStep readStep(const Json& object, std::size_t index, const ProjectNames& names, ScenarioProblems& problems) {
    if (object.type != Json::Type::Object) {
        problems.fail(object.line, placeOfStep(index), "must be an object");
        return {};
    }
    KeyReader keys(object, placeOfStep(index), problems);
    const std::string command = keys.requiredText("do");
    const auto reader = std::ranges::find(commandReaders, command, &CommandReader::name);
    if (reader == commandReaders.end()) {
        if (!command.empty()) refuseCommand(keys, command);
        return {};
    }
    const FieldInfo count{.key = "count", .type = FieldType::Integer, .min = 1, .max = limits::scenarioCommands};
    ScenarioStep step{.action = reader->read(keys, names),
                      .atMs = keys.read<double>(timeField("at_ms")).value_or(0),
                      .count = keys.read<int>(count).value_or(1),
                      .spreadMs = keys.read<double>(timeField("spread_ms")).value_or(0),
                      .line = object.line};
    keys.warnOfUnknownKeys();
    return step;
}

/// From its digits, since a double does not hold every 64-bit number.
std::uint64_t readSeed(KeyReader& keys) {
    const Json* json = keys.member("seed");
    if (!json) return 0;
    const std::string digits = json->text.empty() ? fmt::format("{:f}", json->number) : json->text;
    const char* end = digits.data() + digits.size();
    std::uint64_t seed = 0;
    const auto parsed = std::from_chars(digits.data(), end, seed);
    const bool isWhole = json->text.empty() ? json->number == std::trunc(json->number) : parsed.ptr == end;
    if (json->type != Json::Type::Number || parsed.ec != std::errc() || !isWhole)
        keys.fail("seed", fmt::format("must be a whole number from 0 to {}", UINT64_MAX));
    return seed;
}

void checkLabels(const Scenario& scenario, ScenarioProblems& problems) {
    using Order = std::pair<Frames, std::size_t>;
    const auto orderOf = [&](std::size_t index) { return Order(framesFromMs(scenario.steps[index].atMs), index); };
    std::map<std::string_view, Order> firstPlay;
    std::vector<std::string_view> labels;
    for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
        const auto* play = std::get_if<PlayStep>(&scenario.steps[index].action);
        if (!play || play->label.empty()) continue;
        const auto [first, isNew] = firstPlay.emplace(play->label, orderOf(index));
        first->second = std::min(first->second, orderOf(index));
        if (isNew) labels.push_back(play->label);
    }
    for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
        const auto* stop = std::get_if<StopStep>(&scenario.steps[index].action);
        if (!stop || stop->label.empty()) continue;
        const int line = scenario.steps[index].line;
        const auto first = firstPlay.find(stop->label);
        if (first == firstPlay.end())
            problems.failUnknown(line, placeOfStep(index) + ", play", "label", stop->label, labels);
        else if (first->second > orderOf(index))
            problems.fail(line, placeOfStep(index) + ", play",
                          fmt::format("{} is stopped before {} plays it", inQuotes(stop->label),
                                      placeOfStep(first->second.second)));
    }
}

} // namespace

std::optional<Scenario> readScenario(std::string_view text, const std::string& fileName, const Catalog& catalog,
                                     Problems& problems) {
    const std::optional<Json> root = parseJson(text, fileName, problems).root;
    if (!root) return std::nullopt;
    ScenarioProblems report(fileName, problems);
    if (root->type != Json::Type::Object) {
        report.fail(root->line, {}, "a scenario must be an object with \"steps\"");
        return std::nullopt;
    }

    KeyReader keys(*root, {}, report);
    Scenario scenario{
        .seed = readSeed(keys), .durationMs = keys.read<double>(timeField("duration_ms")), .fileName = fileName};
    keys.member("expect");
    const Json* steps = keys.member("steps");
    keys.warnOfUnknownKeys();
    if (!steps || steps->type != Json::Type::Array) {
        keys.fail("steps", steps ? "must be a list" : "is missing");
        return std::nullopt;
    }

    const ProjectNames names{{"stack", catalog.stacks}, {"bus", catalog.buses}, {"bank", catalog.banks}};
    for (std::size_t index = 0; index < steps->items.size() && !report.isFull(); ++index)
        scenario.steps.push_back(readStep(steps->items[index], index, names, report));
    checkLabels(scenario, report);
    if (const ScenarioStep* step = stepPastLimit(scenario, commandsPerRepeat(scenario, catalog)))
        report.fail(step->line, placeOfStep(step - scenario.steps.data()),
                    fmt::format("takes the scenario past the limit of {} commands", limits::scenarioCommands));
    if (report.failed()) return std::nullopt;
    return scenario;
}

} // namespace cuestack
