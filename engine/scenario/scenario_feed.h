#pragma once

#include "engine/playback/api/engine.h"
#include "engine/scenario/timeline.h"

#include <set>
#include <stdexcept>
#include <unordered_map>

namespace cuestack {

/// A scenario that cannot be run: it never ends, or it is past a limit. The message is for the user.
class ScenarioError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws `ScenarioError` for a duration below zero or past the limit.
Frames durationFramesOf(double ms);

/// Gives a scenario's commands to an engine, a little ahead of their frames.
class ScenarioFeed {
public:
    /// How far ahead of the given frame `feed` sends commands.
    static constexpr Frames leadFrames = outputRateHz;

    /// Throws `ScenarioError`. `otherCommands` is room for those that others send to the same engine.
    ScenarioFeed(Scenario scenario, const Catalog& catalog, std::size_t otherCommands);

    const Scenario& scenario() const { return scenario_; }
    std::optional<Frames> duration() const { return duration_; }
    /// What the engine's `queuedCommands` must be.
    std::size_t queuedCommands() const;
    /// Starts loading all that the steps may play.
    void preload(Controller& engine, const Catalog& catalog) const;

    /// For an open-ended scenario: a step with no label or repeats, and no earlier than the last.
    void append(ScenarioStep step);
    void closeSteps() { scenario_.isOpenEnded = false; }
    /// Sends the commands due within `leadFrames` of `frame`, which is how far the output has got.
    void feed(Controller& engine, Frames frame);
    /// Call after each poll of the engine.
    void notePoll() { sentSincePoll_ = 0; }

    /// Whether every command has landed, so that a loop which sounds now will never stop.
    bool hasLandedAll(const EngineStatus& status) const;
    /// Whether the duration has passed or, with none, the last play, its ramp and its reverb have ended.
    bool isOver(const EngineStatus& status) const;
    /// The steps so far that did nothing: a `set_cue` or a `stop` whose name found no cue.
    const Problems& warnings() const { return warnings_; }

private:
    struct Labelled {
        std::size_t step = 0;
        std::vector<PlayHandle> plays;
    };

    void send(Controller& engine, Moment moment);

    Scenario scenario_;
    std::optional<Frames> duration_;
    std::vector<std::size_t> perRepeat_;
    std::vector<Moment> timeline_;
    std::size_t nextMoment_ = 0;
    std::size_t roomForCommands_ = 0;
    std::size_t sentSincePoll_ = 0;
    std::unordered_map<std::string, Labelled> labels_;
    std::set<std::size_t> warnedSteps_;
    Problems warnings_;
};

} // namespace cuestack
