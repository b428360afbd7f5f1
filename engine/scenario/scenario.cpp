#include "engine/scenario/scenario.h"

namespace cuestack {

std::string_view ScenarioStep::labelUsed() const {
    if (const auto* stop = std::get_if<StopStep>(&action)) return stop->label;
    if (const auto* change = std::get_if<SetPlayStep>(&action)) return change->label;
    return {};
}

std::string_view ScenarioStep::labelGiven() const {
    return std::visit(
        [](const auto& step) -> std::string_view {
            if constexpr (std::is_same_v<decltype(step), const PlayStep&> ||
                          std::is_same_v<decltype(step), const PreviewStep&> || requires { step.command; })
                return step.label;
            return {};
        },
        action);
}

double ScenarioStep::rounds() const {
    if (everyMs == 0) return 1;
    return std::max(std::ceil(forMs / everyMs) + (fromValue ? 1 : 0), 1.0);
}

Play* playOf(ScenarioStep::Action& action) {
    return std::visit(
        [](auto& step) -> Play* {
            if constexpr (requires { step.play.cue; }) return &step.play;
            if constexpr (requires { step.command; }) return &step.command.play;
            return nullptr;
        },
        action);
}

Scenario scenarioPlaying(std::string cue) {
    return {.steps = {{PlayStep{{.cue = std::move(cue)}}}}};
}

Scenario scenarioStartingEveryStack(const Catalog& catalog) {
    Scenario scenario;
    for (const StackId id : catalog.stacksInOrder())
        scenario.steps.push_back({StartStackStep{catalog.stacks[id].name}});
    return scenario;
}

} // namespace cuestack
