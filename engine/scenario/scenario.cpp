#include "engine/scenario/scenario.h"

namespace cuestack {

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
