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
            if constexpr (std::is_same_v<decltype(step), const PlayStep&> || requires { step.command; })
                return step.label;
            return {};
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
