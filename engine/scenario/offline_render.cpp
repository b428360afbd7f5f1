#include "engine/scenario/offline_render.h"

#include "engine/base/text.h"
#include "engine/scenario/endless_watch.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

/// The most that is rendered between two polls. The status may be this stale, and the commands must still be fed
/// this far ahead.
constexpr Frames longestStretch = 16384;
static_assert(2 * (longestStretch + quantumFrames) <= ScenarioRun::leadFrames);

void refuseEndless(const ScenarioRun& run, const Catalog& catalog, const EndlessWatch& watch) {
    if (!run.hasLandedAll()) return;
    const auto refuse = [](const std::string& cause) {
        throw ScenarioError(cause + ", so there is no end; give a duration");
    };
    const EngineStatus& status = run.status();
    if (status.emitters > 0) refuse("an emitter is on and nothing switches it off");
    if (status.pausedPlays > 0) refuse("a play is paused and nothing resumes it");
    for (const EngineStatus::StackLoad& load : status.stacks)
        if (load.repeats)
            refuse(
                fmt::format("the stack {} repeats and nothing clears it", inQuotes(catalog.stacks[load.stack].name)));
    if (status.music.isEndless)
        refuse(fmt::format("the score {} goes on and nothing stops it",
                           inQuotes(catalog.scores[*status.music.score].name)));
    if (status.music.score) return;
    if (const std::optional<std::string> cue = watch.endlessCue(status.voices))
        refuse(fmt::format("the cue {} loops and nothing stops it", inQuotes(*cue)));
}

void refuseTooLong(Frames frames) {
    if (frames > framesFromMs(limits::scenarioMs))
        throw ScenarioError(fmt::format("it runs past the limit of {} ms; give a duration", limits::scenarioMs));
}

} // namespace

Frames measureScenario(const Scenario& scenario, const Catalog& catalog, const std::filesystem::path& projectFolder,
                       MediaCache& media, const std::function<bool()>& keepsGoing) {
    if (scenario.durationMs) return durationFramesOf(*scenario.durationMs);
    ScenarioRun run(scenario, catalog, projectFolder, media, ScenarioRun::Mode::Silent);
    std::vector<StereoFrame> unheard(longestStretch);
    EndlessWatch watch;
    while (!run.isOver() && (!keepsGoing || keepsGoing())) {
        refuseTooLong(run.status().frame);
        run.feed(run.status().frame);
        run.render(unheard);
        const bool isSettled = run.hasLandedAll();
        for (const Decision& decision : run.poll()) watch.add(decision, isSettled);
        refuseEndless(run, catalog, watch);
    }
    refuseTooLong(run.status().lastEndFrame);
    return run.status().lastEndFrame;
}

OfflineResult renderOffline(const Scenario& scenario, const Catalog& catalog,
                            const std::filesystem::path& projectFolder, MediaCache& media,
                            const OfflineOptions& options) {
    const Frames length = measureScenario(scenario, catalog, projectFolder, media, options.keepsGoing);
    ScenarioRun run(scenario, catalog, projectFolder, media,
                    options.silent ? ScenarioRun::Mode::Silent : ScenarioRun::Mode::Offline, 0, options.probe);
    const Frames block = std::clamp<Frames>(options.blockFrames, 1, longestStretch);
    const Frames stretch = longestStretch / block * block;
    std::vector<StereoFrame> samples(stretch);
    // The log may run on past the last sound, with a name that is missing, say.
    for (Frames frame = 0; frame < length || !run.isOver(); frame += stretch) {
        if (options.keepsGoing && !options.keepsGoing()) break;
        run.feed(frame);
        for (Frames first = 0; first < stretch; first += block) run.render(std::span(samples).subspan(first, block));
        if (options.onSamples && !options.silent && frame < length)
            options.onSamples(std::span(samples).first(std::min(stretch, length - frame)));
        for (const Decision& decision : run.poll())
            if (options.onDecision) options.onDecision(decision);
    }
    return {length, run.warnings()};
}

} // namespace cuestack
