#include "engine/scenario/scenario.h"

#include "engine/commands/command_table.h"

#include <cmath>

namespace cuestack {

double ScenarioStep::rounds() const {
    if (everyMs == 0) return 1;
    return std::max(std::ceil(forMs / everyMs) + (fromValue ? 1 : 0), 1.0);
}

const FieldInfo& stepField(std::string_view key) {
    const auto time = [](const char* name, const char* label, const char* help, double min) {
        return FieldInfo{name, label, help, "", FieldType::Number, Unit::Milliseconds, min, limits::scenarioMs};
    };
    const auto number = [](const char* name, const char* label, const char* help, double min) {
        return FieldInfo{name, label, help, "", FieldType::Number, Unit::None, min, maxMagnitude};
    };
    const auto count = [](const char* name, const char* label, const char* help) {
        return FieldInfo{name, label, help, "", FieldType::Integer, Unit::None, 1, limits::scenarioCommands};
    };
    static const auto& fields = *new std::array{
        time("at_ms", "At", "When it begins.", 0),
        count("count", "Count", "How many times it is done."),
        count("units", "Units", "How many make the sound."),
        time("every_ms", "Every", "Each unit does it again this often. Empty is once.", 1),
        time("spread_ms", "Spread", "Each play comes at a random time within this. Empty is all in step.", 0),
        time("for_ms", "For", "How long it repeats, or how long a parameter moves. Empty is to the end.", 0),
        number("radius", "Radius", "The units stand at random within this distance of Where.", 0),
        number("from", "From", "The value that a parameter moves from. Empty is a jump.", -maxMagnitude),
    };
    return *std::ranges::find(fields, key, &FieldInfo::key);
}

Json stepJson(const ScenarioStep& step, const Catalog& catalog) {
    Json object = Json::object();
    object.add("at_ms", Json::ofNumber(step.atMs));
    writeCommand(step.command, {object, step.labels, catalog});
    return object;
}

Scenario scenarioPlaying(std::string cue) {
    return {.steps = {{Play{.cue = std::move(cue)}}}};
}

Scenario scenarioStartingEveryStack(const Catalog& catalog) {
    Scenario scenario;
    for (const StackId id : catalog.inOrder<Stack>()) scenario.steps.push_back({StartStack{catalog.stacks[id].name}});
    return scenario;
}

} // namespace cuestack
