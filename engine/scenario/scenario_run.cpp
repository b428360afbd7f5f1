#include "engine/scenario/scenario_run.h"

namespace cuestack {

ScenarioRun::ScenarioRun(const Scenario& scenario, const Catalog& catalog, const std::filesystem::path& projectFolder,
                         MediaCache& media, Mode mode, std::size_t otherCommands, const Probe& probe)
    : feed_(scenario, catalog, otherCommands), engine_(makeEngine(catalog, projectFolder, media,
                                                                  {.seed = scenario.seed,
                                                                   .waitsForMedia = mode != Mode::Live,
                                                                   .queuedCommands = feed_.queuedCommands(),
                                                                   .silent = mode == Mode::Silent,
                                                                   .keepsEveryDecision = mode != Mode::Live,
                                                                   .probe = probe})) {
    feed_.preload(controller(), catalog);
    controller().waitForMedia();
    feed(0);
}

void ScenarioRun::render(std::span<StereoFrame> out) noexcept {
    engine_.renderer->render(out);
    const auto count = static_cast<Frames>(out.size());
    if (const std::optional<Frames> duration = feed_.duration())
        std::ranges::fill(out.subspan(std::clamp<Frames>(*duration - renderedFrames_, 0, count)), StereoFrame{});
    renderedFrames_ += count;
}

void ScenarioRun::setOutputLost(bool isLost) noexcept {
    engine_.renderer->setOutputLost(isLost);
}

std::vector<Decision> ScenarioRun::poll() {
    std::vector<Decision> decisions = controller().poll();
    feed_.notePoll();
    if (const std::optional<Frames> duration = feed_.duration())
        // A play that ends on the very last frame was heard in full.
        std::erase_if(decisions, [&](const Decision& decision) {
            return decision.frame >= *duration + (decision.event == Event::End ? 1 : 0);
        });
    return decisions;
}

} // namespace cuestack
