#pragma once

#include "engine/catalog/catalog.h"
#include "engine/playback/api/commands.h"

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
    std::string label;        ///< Empty for none. A label names the plays of the latest step that took it.
    bool isCalledOff = false; ///< It was stopped before it was due, and so only takes its draw of the cue's dice.
};

struct PreviewStep {
    Preview preview;
    std::string label;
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
    using Action =
        std::variant<PlayStep, StopStep, StartStackStep, ClearStackStep, BankStep, SetCue, SetBus, SetPlayStep,
                     ParameterValue, SetListener, SetEmitter, PauseStep, SetSnapshot, SetScore, RequestStep<Message>,
                     RequestStep<GameEvent>, RequestStep<PlayNotes>, RequestStep<Say>, PreviewStep>;

    Action action;
    double atMs = 0;
    int count = 1;
    double spreadMs = 0;
    int line = 0;
    bool hasUnits = false;           ///< Each of its `count` is an owner, or an emitter, of its own.
    double radius = 0;               ///< Each stands at a seeded place this near the position.
    double everyMs = 0;              ///< Between rounds, or 0 for a single one.
    double forMs = 0;                ///< In which rounds begin.
    std::optional<double> fromValue; ///< A parameter moves from this to its value, which the last round sets.

    /// At least 1. A double, since it has not been held to any limit.
    double rounds() const;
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

/// What the action gives the play that it makes, or null.
Play* playOf(ScenarioStep::Action& action);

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
