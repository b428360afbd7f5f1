#pragma once

#include "engine/catalog/catalog.h"
#include "engine/playback/commands.h"

#include <variant>

namespace cuestack {

namespace limits {

/// With each repeat of a step, each track of a started stack and each play under a used label counted.
inline constexpr std::size_t scenarioCommands = 1'000'000;
/// Three hours, which is about what a float WAV holds.
inline constexpr double scenarioMs = 3 * 60 * 60 * 1000.0;

} // namespace limits

struct PlayStep {
    Play play;
    std::string label; ///< Empty for none. A label names the plays of the latest step that took it.
};

/// A command for which the project chooses the cue.
template <class Command>
struct RequestStep {
    Command command;
    std::string label;
};

// In these two the label stands in for the handle. With no label, a handle counts by its number alone.
struct StopStep {
    std::string label; ///< Empty for none.
    Stop stop;
};

struct SetPlayStep {
    std::string label;
    SetPlay change;
};

struct PauseStep {
    std::string bus = masterBusName;
    bool paused = true;
};

struct StartStackStep {
    std::string stack;
};

struct ClearStackStep {
    std::string stack;
    std::optional<double> fadeMs;
};

struct BankStep {
    std::string bank;
    bool open = true;
};

struct ScenarioStep {
    using Action = std::variant<PlayStep, StopStep, StartStackStep, ClearStackStep, BankStep, SetCue, SetBus,
                                SetPlayStep, ParameterValue, SetListener, SetEmitter, PauseStep, SetSnapshot, SetScore,
                                RequestStep<Message>, RequestStep<GameEvent>, RequestStep<PlayNotes>, RequestStep<Say>>;

    Action action;
    double atMs = 0;
    int count = 1;
    double spreadMs = 0;
    int line = 0;

    /// The label of the plays that it acts on, or nothing.
    std::string_view labelUsed() const;
    /// The label that its plays take, or nothing.
    std::string_view labelGiven() const;
};

/// Commands against the clock. The seed and the duration may be replaced before it runs.
struct Scenario {
    std::uint64_t seed = 0;
    std::optional<double> durationMs; ///< With none, until the last play ends.
    std::vector<ScenarioStep> steps;  ///< In any order of time; those of one frame apply as listed.
    std::string fileName;             ///< For messages.
    bool isOpenEnded = false;         ///< Its steps are appended as it runs.
};

/// Nothing when the text has errors. Whatever it names, but for cues, must be in `catalog`.
std::optional<Scenario> readScenario(std::string_view text, const std::string& fileName, const Catalog& catalog,
                                     Problems& problems);

/// Plays one name, as a game would.
Scenario scenarioPlaying(std::string cue);
/// Starts every stack, in the order listed.
Scenario scenarioStartingEveryStack(const Catalog& catalog);

} // namespace cuestack
