#pragma once

#include "engine/catalog/catalog.h"
#include "engine/commands/commands.h"

namespace cuestack {

namespace limits {

/// With each repeat of a step, each track of a started stack and each play under a used label counted.
inline constexpr std::size_t scenarioCommands = 1'000'000;
/// Three hours, which is about what a float WAV holds.
inline constexpr double scenarioMs = 3 * 60 * 60 * 1000.0;

} // namespace limits

struct ScenarioStep {
    Command command;
    double atMs = 0;
    int count = 1;
    double spreadMs = 0;
    int line = 0;
    bool hasUnits = false;           ///< Each of its `count` is an owner, or an emitter, of its own.
    double radius = 0;               ///< Each stands at a seeded place this near the position.
    double everyMs = 0;              ///< Between rounds, or 0 for a single one.
    double forMs = 0;                ///< In which rounds begin.
    std::optional<double> fromValue; ///< A parameter moves from this to its value, which the last round sets.
    Labels labels;

    /// At least 1. A double, since it has not been held to any limit.
    double rounds() const;
};

/// Commands against the clock. The seed and the duration may be replaced before it runs.
struct Scenario {
    std::uint64_t seed = 0;
    std::optional<double> durationMs; ///< With none, until the last play ends.
    std::vector<ScenarioStep> steps;  ///< In any order of time; those of one frame apply as listed.
    std::string fileName;             ///< For messages.
    bool isOpenEnded = false;         ///< Its steps are appended as it runs.
};

/// One of the keys that a step has beside its command's, such as `at_ms`.
const FieldInfo& stepField(std::string_view key);
/// The object that reads back as the step's command, time and labels.
Json stepJson(const ScenarioStep& step, const Catalog& catalog);

/// Nothing when the text has errors. Whatever it names, but for cues, must be in `catalog`.
std::optional<Scenario> readScenario(std::string_view text, const std::string& fileName, const Catalog& catalog,
                                     Problems& problems);
std::optional<Scenario> readScenario(const Json& root, const std::string& fileName, const Catalog& catalog,
                                     Problems& problems);

/// Plays one name, as a game would.
Scenario scenarioPlaying(std::string cue);
/// Starts every stack, in the order listed.
Scenario scenarioStartingEveryStack(const Catalog& catalog);

} // namespace cuestack
