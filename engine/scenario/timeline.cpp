#include "engine/scenario/timeline.h"

#include "engine/base/text.h"
#include "engine/catalog/record_finder.h"
#include "engine/commands/command_table.h"
#include "engine/playback/api/random.h"

#include <unordered_map>
#include <utility>

namespace cuestack {
namespace {

/// Just past the limit at most, so that no product of two overflows.
std::size_t repeatsOf(const ScenarioStep& step) {
    return static_cast<std::size_t>(std::clamp(step.count * step.rounds(), 0.0, limits::scenarioCommands + 1.0));
}

/// Evenly over a disc. Arithmetic alone, so that it is the same on every machine.
Position scattered(Position centre, double radius, playback::Random random) {
    for (std::uint64_t draw = 0;; draw += 2) {
        const double x = random.signedUnit(draw);
        const double y = random.signedUnit(draw + 1);
        if (x * x + y * y <= 1) return {centre.x + radius * x, centre.y + radius * y, centre.z};
    }
}

} // namespace

Command commandAt(const Scenario& scenario, Moment moment) {
    const ScenarioStep& step = scenario.steps[moment.step];
    Command command = step.command;
    if (Play* play = playOf(command); play && (step.hasUnits || step.radius > 0)) {
        auto* emitter = std::get_if<SetEmitter>(&command);
        // The steps of one owner's units share their places, so that a soldier's sword is where his feet are.
        const std::string troop = !play->owner.empty() ? play->owner : emitter ? emitter->emitter : foldCase(play->cue);
        if (step.radius > 0)
            play->position =
                scattered(play->position.value_or(Position()), step.radius,
                          playback::Random(scenario.seed, troop).branch(playback::Random::Place).branch(moment.unit));
        const std::string number = ' ' + std::to_string(moment.unit + 1);
        if (step.hasUnits) play->owner = troop + number;
        if (step.hasUnits && emitter) emitter->emitter += number;
    }
    if (step.fromValue && moment.round * step.everyMs < step.forMs) {
        double& value = std::get<SetParameter>(command).value;
        value = std::lerp(*step.fromValue, value, moment.round * step.everyMs / step.forMs);
    }
    return command;
}

std::vector<std::size_t> commandsPerRepeat(const Scenario& scenario, const Catalog& catalog) {
    const RecordFinder stacks(catalog.stacks);
    std::unordered_map<std::string, std::size_t> playsUnder;
    for (const ScenarioStep& step : scenario.steps)
        if (const std::string& label = step.labels.given; !label.empty())
            playsUnder[label] = std::max(playsUnder[label], repeatsOf(step));

    std::vector<std::size_t> counts;
    for (const ScenarioStep& step : scenario.steps) {
        std::size_t count = typeOf(step.command).cost;
        if (const auto* start = std::get_if<StartStack>(&step.command))
            if (const std::optional<StackId> stack = stacks.find(start->stack))
                count += catalog.stacks[*stack].tracks.size();
        if (!step.labels.used.empty()) count *= playsUnder[step.labels.used];
        counts.push_back(std::max<std::size_t>(count, 1));
    }
    return counts;
}

const ScenarioStep* stepPastLimit(const Scenario& scenario, const std::vector<std::size_t>& perRepeat) {
    std::size_t total = 0;
    for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
        total += perRepeat[index] * repeatsOf(scenario.steps[index]);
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
        const auto* play = std::get_if<Play>(&step.command);
        const std::string name = play ? foldCase(play->cue) : std::string();
        const Random spread = Random(scenario.seed, name).branch(Random::Spread);
        const Frames spreadFrames = framesFromMs(step.spreadMs);
        for (int repeat = 0; std::cmp_less(repeat, repeatsOf(step)); ++repeat) {
            const int round = repeat / step.count;
            Frames frame = framesFromMs(step.atMs + std::min(round * step.everyMs, step.forMs));
            if (spreadFrames > 0) frame += static_cast<Frames>(spread.below(spreadFrames, drawsFor[name]++));
            if (!scenario.durationMs || frame < framesFromMs(*scenario.durationMs))
                timeline.push_back({frame, index, repeat % step.count, round});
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
