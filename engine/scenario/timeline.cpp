#include "engine/scenario/timeline.h"

#include "engine/catalog/text.h"
#include "engine/playback/random.h"

#include <unordered_map>

namespace cuestack {

std::vector<std::size_t> commandsPerRepeat(const Scenario& scenario, const Catalog& catalog) {
    std::unordered_map<std::string, std::size_t> tracksOf;
    catalog.stacks.forEach(
        [&](StackId /*id*/, const Stack& stack) { tracksOf.emplace(foldCase(stack.name), 1 + stack.tracks.size()); });
    std::unordered_map<std::string, std::size_t> playsUnder;
    for (const ScenarioStep& step : scenario.steps)
        if (const std::string label(step.labelGiven()); !label.empty())
            playsUnder[label] = std::max<std::size_t>(playsUnder[label], step.count);

    std::vector<std::size_t> counts;
    for (const ScenarioStep& step : scenario.steps) {
        std::size_t count = 1;
        if (const auto* start = std::get_if<StartStackStep>(&step.action)) count = tracksOf[foldCase(start->stack)];
        if (std::holds_alternative<SetListener>(step.action) ||
            std::holds_alternative<RequestStep<Message>>(step.action))
            count = 2;
        if (std::holds_alternative<RequestStep<GameEvent>>(step.action)) count = 3;
        if (!step.labelUsed().empty()) count = playsUnder[std::string(step.labelUsed())];
        counts.push_back(std::max<std::size_t>(count, 1));
    }
    return counts;
}

const ScenarioStep* stepPastLimit(const Scenario& scenario, const std::vector<std::size_t>& perRepeat) {
    std::size_t total = 0;
    for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
        total += perRepeat[index] * std::max(scenario.steps[index].count, 0);
        if (total > limits::scenarioCommands) return &scenario.steps[index];
    }
    return nullptr;
}

std::vector<Moment> timelineOf(const Scenario& scenario) {
    using playback::Random;
    // Draws are counted by name, so that adding a step for one cue moves no other cue's plays.
    std::unordered_map<std::string, std::uint64_t> drawsFor;
    std::vector<Moment> timeline;
    for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
        const ScenarioStep& step = scenario.steps[index];
        const auto* play = std::get_if<PlayStep>(&step.action);
        const std::string name = play ? foldCase(play->play.cue) : std::string();
        const Random spread = Random(scenario.seed, name).branch(Random::Spread);
        const Frames spreadFrames = framesFromMs(step.spreadMs);
        for (int repeat = 0; repeat < step.count; ++repeat) {
            Frames frame = framesFromMs(step.atMs);
            if (spreadFrames > 0) frame += static_cast<Frames>(spread.below(spreadFrames, drawsFor[name]++));
            if (!scenario.durationMs || frame < framesFromMs(*scenario.durationMs)) timeline.push_back({frame, index});
        }
    }
    std::ranges::stable_sort(timeline, {}, &Moment::frame);
    return timeline;
}

std::size_t busiestWindow(const std::vector<Moment>& timeline, const std::vector<std::size_t>& perRepeat,
                          Frames window) {
    std::size_t most = 0;
    std::size_t inWindow = 0;
    auto oldest = timeline.begin();
    for (const Moment& moment : timeline) {
        inWindow += perRepeat[moment.step];
        for (; oldest->frame <= moment.frame - window; ++oldest) inWindow -= perRepeat[oldest->step];
        most = std::max(most, inWindow);
    }
    return most;
}

} // namespace cuestack
