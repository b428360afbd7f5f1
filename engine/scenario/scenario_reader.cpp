#include "engine/base/text.h"
#include "engine/commands/command_table.h"
#include "engine/scenario/timeline.h"

#include <fmt/format.h>

#include <map>

namespace cuestack {
namespace {

std::string placeOfStep(std::size_t index) {
    return fmt::format("step {}", index + 1);
}

/// The keys that make a crowd of one step, or a move of one value.
void readRepeats(KeyReader& keys, ScenarioStep& step, std::optional<double> durationMs, const ProjectNames& names) {
    constexpr double moveEveryMs = 10; // As long as a glide, so that the steps join up.
    const std::optional<int> count = keys.read<int>(stepField("count"));
    step.count = count.value_or(1);
    if (playOf(step.command)) {
        const std::optional<int> units = keys.read<int>(stepField("units"));
        if (units && count) keys.fail("units", "stands in place of count, so give only one of them");
        step.hasUnits = units.has_value();
        step.count = units.value_or(step.count);
        step.radius = keys.read<double>(stepField("radius")).value_or(0);
    }
    if (const auto* change = std::get_if<SetParameter>(&step.command); change && keys.member("from")) {
        const Parameter* parameter = names.findParameter(change->parameter);
        if (parameter && !parameter->labels.empty())
            keys.fail("from", inQuotes(parameter->name) + " has labels, and jumps from one to another");
        else
            step.fromValue = keys.read<double>(stepField("from"));
    }
    step.everyMs = keys.read<double>(stepField("every_ms")).value_or(step.fromValue ? moveEveryMs : 0);
    const std::optional<double> forMs = keys.read<double>(stepField("for_ms"));
    if (step.everyMs > 0 && !forMs && !durationMs) keys.fail("for_ms", "is needed in a scenario with no duration_ms");
    step.forMs = forMs.value_or(std::max(durationMs.value_or(0) - step.atMs, 0.0));
}

ScenarioStep readStep(const Json& object, std::size_t index, std::optional<double> durationMs,
                      const ProjectNames& names, ScenarioProblems& problems) {
    if (object.type != Json::Type::Object) {
        problems.fail(object.line, placeOfStep(index), "must be an object");
        return {};
    }
    KeyReader keys(object, placeOfStep(index), problems);
    Labels labels;
    std::optional<Command> command = readCommand({keys, &names, &labels});
    if (!command) return {};
    ScenarioStep step{.command = std::move(*command),
                      .atMs = keys.read<double>(stepField("at_ms")).value_or(0),
                      .spreadMs = keys.read<double>(stepField("spread_ms")).value_or(0),
                      .line = object.line,
                      .labels = std::move(labels)};
    readRepeats(keys, step, durationMs, names);
    keys.warnOfUnknownKeys();
    return step;
}

void checkLabels(const Scenario& scenario, ScenarioProblems& problems) {
    using Order = std::pair<Frames, std::size_t>;
    const auto orderOf = [&](std::size_t index) { return Order(framesFromMs(scenario.steps[index].atMs), index); };
    std::map<std::string_view, Order> firstPlay;
    std::vector<std::string_view> labels;
    for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
        const std::string_view label = scenario.steps[index].labels.given;
        if (label.empty()) continue;
        const auto [first, isNew] = firstPlay.emplace(label, orderOf(index));
        first->second = std::min(first->second, orderOf(index));
        if (isNew) labels.push_back(label);
    }
    for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
        const std::string_view label = scenario.steps[index].labels.used;
        if (label.empty()) continue;
        if (problems.isFull()) return;
        const int line = scenario.steps[index].line;
        const auto first = firstPlay.find(label);
        if (first == firstPlay.end())
            problems.fail(line, placeOfStep(index) + ", play", noSuch("label", label, labels));
        else if (first->second > orderOf(index))
            problems.fail(
                line, placeOfStep(index) + ", play",
                fmt::format("{} is used before {} plays it", inQuotes(label), placeOfStep(first->second.second)));
    }
}

} // namespace

std::optional<Scenario> readScenario(std::string_view text, const std::string& fileName, const Catalog& catalog,
                                     Problems& problems) {
    const std::optional<Json> root = parseJson(text, fileName, problems).root;
    return root ? readScenario(*root, fileName, catalog, problems) : std::nullopt;
}

std::optional<Scenario> readScenario(const Json& root, const std::string& fileName, const Catalog& catalog,
                                     Problems& problems) {
    ScenarioProblems report(fileName, problems);
    if (root.type != Json::Type::Object) {
        report.fail(root.line, {}, "a scenario must be an object with \"steps\"");
        return std::nullopt;
    }

    KeyReader keys(root, {}, report);
    Scenario scenario{.seed = keys.wholeNumber<std::uint64_t>("seed").value_or(0),
                      .durationMs = keys.read<double>({.key = "duration_ms", .max = limits::scenarioMs}),
                      .fileName = fileName};
    keys.member("expect");
    keys.member("steps");
    const Json* steps = root.find("steps");
    keys.warnOfUnknownKeys();
    if (!steps || steps->type != Json::Type::Array) {
        keys.fail("steps", steps ? "must be a list" : "is missing");
        return std::nullopt;
    }

    const ProjectNames names(catalog);
    for (std::size_t index = 0; index < steps->items.size() && !report.isFull(); ++index)
        scenario.steps.push_back(readStep(steps->items[index], index, scenario.durationMs, names, report));
    checkLabels(scenario, report);
    if (const ScenarioStep* step = stepPastLimit(scenario, commandsPerRepeat(scenario, catalog)))
        report.fail(step->line, placeOfStep(step - scenario.steps.data()),
                    fmt::format("takes the scenario past the limit of {} commands", limits::scenarioCommands));
    if (report.failed()) return std::nullopt;
    return scenario;
}

} // namespace cuestack
