#include "models/scenarios/crowd_steps.h"

#include "models/edits/cue_edits.h"
#include "models/scenarios/scenario_edits.h"

#include <cmath>

namespace cuestack {

std::vector<std::string> namesOfCues(const Catalog& catalog, const std::vector<CueId>& cues) {
    std::vector<std::string> names;
    std::ranges::transform(cues, std::back_inserter(names), [&](CueId cue) { return catalog.cues[cue].name; });
    return names;
}

std::vector<Json> stepsOf(const Crowd& crowd) {
    const int cues = static_cast<int>(crowd.cues.size());
    std::vector<Json> steps;
    for (int index = 0; index < std::min(cues, crowd.units); ++index) {
        const int share = crowd.units / cues + (index < crowd.units % cues ? 1 : 0);
        Json& step = steps.emplace_back(Json::object());
        setMember(step, "at_ms", Value(0.0));
        setMember(step, "do", Value(std::string("play")));
        setMember(step, "cue", Value(crowd.cues[index]));
        setMember(step, "units", Value(static_cast<double>(share)));
        if (crowd.everyMs) setMember(step, "every_ms", Value(*crowd.everyMs));
        setMember(step, "spread_ms", Value(crowd.spreadMs));
    }
    return steps;
}

Json scenarioOf(const Crowd& crowd, double tailMs) {
    Json scenario = emptyScenario();
    setMember(scenario, "duration_ms", Value(1000 * (std::floor((crowd.spreadMs + tailMs) / 1000) + 1)));
    listIn(scenario, "steps") = stepsOf(crowd);
    return scenario;
}

} // namespace cuestack
