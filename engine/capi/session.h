#pragma once

#include "engine/capi/options.h"
#include "engine/capi/plain_calls.h"
#include "engine/commands/call_reader.h"
#include "engine/playback/api/peak_hold.h"
#include "engine/scenario/scenario_run.h"

#include <deque>

namespace cuestack::library {

/// A running engine as a game sees it: its catalog, and what has been polled but not yet asked for.
/// For one thread at a time, but for its renderer.
class Session {
public:
    struct Settings {
        std::optional<Scenario> scenario; ///< To run beside the game's own commands. It has its own seed.
        std::uint64_t seed = 0;
        bool isOffline = false;
        std::size_t logLines = 0;
    };

    /// Throws `ScenarioError`.
    Session(Catalog catalog, std::filesystem::path folder, MediaCache& media, const Settings& settings);

    Controller& engine() { return run_ ? run_->controller() : *engine_.controller; }
    Renderer& renderer() { return run_ ? *run_ : *engine_.renderer; }
    /// Only for a session with a scenario.
    const ScenarioRun& run() const { return *run_; }
    const Catalog& catalog() const { return catalog_; }
    const ProjectNames& names() const { return names_; }
    /// Each command fills it again, so that a call need not allocate.
    OptionList& options() { return options_; }
    /// The same.
    std::vector<PlayMove>& moves() { return moves_; }
    CallReader& calls() { return calls_; }
    PlainCalls& plainCalls() { return plainCalls_; }

    /// A revision of the catalog. Sounds whose files have changed are read again.
    void adopt(Catalog revision);
    /// The same for one with a pack more, or a pack less. No sound is read again.
    void addPack(const std::string& name, Catalog revision);
    void removePack(const std::string& name, Catalog revision, std::span<const CueId> cues);
    /// Takes in what the renderer has done, and sends the scenario's next steps.
    void update();

    std::optional<Decision> takeDecision();
    std::uint64_t droppedDecisions() const { return droppedDecisions_; }
    /// The highest since it was last taken.
    StereoFrame takePeak(BusId bus) { return peaks_.take(bus); }

private:
    void setCatalog(Catalog revision);

    Catalog catalog_;
    std::filesystem::path folder_;
    ProjectNames names_{catalog_};
    OptionList options_;
    CallReader calls_;
    PlainCalls plainCalls_;
    std::vector<PlayMove> moves_;
    std::optional<ScenarioRun> run_;
    Engine engine_; ///< Empty when there is a run, which has its own.
    std::size_t logLines_;
    std::deque<Decision> log_;
    std::uint64_t droppedDecisions_ = 0;
    PeakHold peaks_;
};

} // namespace cuestack::library
