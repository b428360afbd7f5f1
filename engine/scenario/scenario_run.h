#pragma once

#include "engine/playback/engine.h"
#include "engine/scenario/scenario.h"

#include <stdexcept>

namespace cuestack {

/// A scenario that cannot be run: it never ends, or it is past a limit. The message is for the user.
class ScenarioError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws `ScenarioError` for a duration below zero or past the limit.
Frames durationFramesOf(double ms);

/// An engine with a scenario to get through, live or offline. Live, give `render` to the output, and then:
///
///     while (!run.isOver()) { run.feed(run.status().frame); show(run.poll()); sleep(10ms); }
///
/// The output must have stopped before the run is destroyed.
class ScenarioRun {
public:
    enum class Mode : std::uint8_t {
        Live,
        Offline, ///< Rendering may wait and allocate, so that no sound is late and the log is whole.
        Silent,  ///< The same, and it makes every decision but mixes nothing.
    };

    /// How far ahead of the given frame `feed` sends commands.
    static constexpr Frames leadFrames = outputRateHz;

    /// Returns with the scenario's sounds preloaded and its first commands sent. Throws `ScenarioError`.
    /// `otherCommands` is room for those that are sent through `controller`.
    ScenarioRun(const Scenario& scenario, const Catalog& catalog, const std::filesystem::path& projectFolder,
                MediaCache& media, Mode mode = Mode::Live, std::size_t otherCommands = 0);
    ~ScenarioRun();
    ScenarioRun(const ScenarioRun&) = delete;
    ScenarioRun& operator=(const ScenarioRun&) = delete;

    /// For the audio thread. Silence past the scenario's duration.
    void render(std::span<StereoFrame> out) noexcept;
    /// As `Renderer::setOutputLost`.
    void setOutputLost(bool isLost) noexcept;

    /// For commands beside the scenario's. Poll the run, and not this.
    Controller& controller();

    /// For an open-ended scenario: a step with no label or repeats, and no earlier than the last.
    void append(ScenarioStep step);
    /// No more will be appended.
    void closeSteps();
    /// Sends the commands due within `leadFrames` of `frame`, which is how far the output has got.
    void feed(Frames frame);
    /// The decisions since the last call, up to the scenario's duration. Renews `status` and `isOver`.
    std::vector<Decision> poll();
    const EngineStatus& status() const;

    /// Whether every command has landed, so that a loop which sounds now will never stop.
    bool hasLandedAll() const;
    /// Whether the duration has passed or, with none, the last play, its ramp and its reverb have ended.
    bool isOver() const;
    /// The steps so far that did nothing: a `set_cue` whose name found no cue.
    const Problems& warnings() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cuestack
