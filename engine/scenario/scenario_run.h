#pragma once

#include "engine/scenario/scenario_feed.h"

namespace cuestack {

/// An engine with a scenario to get through, live or offline. Live, give `render` to the output, and then:
///
///     while (!run.isOver()) { run.feed(run.status().frame); show(run.poll()); sleep(10ms); }
///
/// The output must have stopped before the run is destroyed.
class ScenarioRun final : public Renderer {
public:
    enum class Mode : std::uint8_t {
        Live,
        Offline, ///< Rendering may wait and allocate, so that no sound is late and the log is whole.
        Silent,  ///< The same, and it makes every decision but mixes nothing.
    };

    static constexpr Frames leadFrames = ScenarioFeed::leadFrames;

    /// Returns with the scenario's sounds preloaded and its first commands sent. Throws `ScenarioError`.
    /// `otherCommands` is room for those that are sent through `controller`.
    ScenarioRun(const Scenario& scenario, const Catalog& catalog, const std::filesystem::path& projectFolder,
                MediaCache& media, Mode mode = Mode::Live, std::size_t otherCommands = 0, const Probe& probe = {});
    ScenarioRun(const ScenarioRun&) = delete;
    ScenarioRun& operator=(const ScenarioRun&) = delete;

    /// For the audio thread. Silence past the scenario's duration.
    void render(std::span<StereoFrame> out) noexcept override;
    void setOutputLost(bool isLost) noexcept override;

    /// For commands beside the scenario's. Poll the run, and not this.
    Controller& controller() { return *engine_.controller; }

    /// The decisions since the last call, up to the scenario's duration. Renews `status` and `isOver`.
    std::vector<Decision> poll();
    const EngineStatus& status() const { return engine_.controller->status(); }

    // As in `ScenarioFeed`.
    void append(ScenarioStep step) { feed_.append(std::move(step)); }
    void closeSteps() { feed_.closeSteps(); }
    void feed(Frames frame) { feed_.feed(controller(), frame); }
    bool hasLandedAll() const { return feed_.hasLandedAll(status()); }
    bool isOver() const { return feed_.isOver(status()); }
    const Problems& warnings() const { return feed_.warnings(); }

private:
    ScenarioFeed feed_;
    Engine engine_;
    Frames renderedFrames_ = 0; ///< The audio thread's.
};

} // namespace cuestack
