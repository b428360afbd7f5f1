#pragma once

#include "engine/scenario/scenario.h"

namespace cuestack {

/// For each step, the most engine commands that one repeat of it makes. At least 1.
std::vector<std::size_t> commandsPerRepeat(const Scenario& scenario, const Catalog& catalog);
/// The step that takes the scenario past `limits::scenarioCommands`, or null.
const ScenarioStep* stepPastLimit(const Scenario& scenario, const std::vector<std::size_t>& perRepeat);

/// One repeat of a step.
struct Moment {
    Frames frame = 0;
    std::size_t step = 0;
    int unit = 0;
    int round = 0;
};

/// The step's command, with the owner, place or value that this repeat of it has.
Command commandAt(const Scenario& scenario, Moment moment);

/// Every repeat that falls within the duration, by frame and then as listed.
std::vector<Moment> timelineOf(const Scenario& scenario);

/// The most commands that fall within any `window` frames.
std::size_t busiestWindow(const std::vector<Moment>& timeline, const std::vector<std::size_t>& perRepeat,
                          Frames window);

} // namespace cuestack
