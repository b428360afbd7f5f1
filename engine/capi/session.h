#pragma once

#include "engine/playback/api/peak_hold.h"
#include "engine/scenario/action_reader.h"
#include "engine/scenario/scenario_run.h"

#include <deque>

namespace cuestack::library {

/// A running engine as a game sees it: its catalog, and what has been polled but not yet asked for.
/// For one thread at a time, but for the run's rendering.
class Session {
public:
    /// Throws `ScenarioError`.
    Session(const Scenario& scenario, Catalog catalog, std::filesystem::path folder, MediaCache& media,
            ScenarioRun::Mode mode, std::size_t logLines);

    ScenarioRun& run() { return run_; }
    Controller& engine() { return run_.controller(); }
    const Catalog& catalog() const { return catalog_; }
    const ProjectNames& names() const { return names_; }

    /// A revision of the catalog. Sounds whose files have changed are read again.
    void adopt(Catalog revision);
    /// Takes in what the renderer has done, and sends the scenario's next steps.
    void update();

    std::optional<Decision> takeDecision();
    std::uint64_t droppedDecisions() const { return droppedDecisions_; }
    /// The highest since it was last taken.
    StereoFrame takePeak(BusId bus) { return peaks_.take(bus); }

private:
    Catalog catalog_;
    std::filesystem::path folder_;
    ProjectNames names_{catalog_};
    ScenarioRun run_;
    std::size_t logLines_;
    std::deque<Decision> log_;
    std::uint64_t droppedDecisions_ = 0;
    PeakHold peaks_;
};

} // namespace cuestack::library
