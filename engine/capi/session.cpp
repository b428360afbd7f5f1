#include "engine/capi/session.h"

namespace cuestack::library {

Session::Session(Catalog catalog, std::filesystem::path folder, MediaCache& media, const Settings& settings)
    : catalog_(std::move(catalog)), folder_(std::move(folder)), logLines_(settings.logLines) {
    options_.reserve();
    const std::size_t gameCommands = EngineOptions().queuedCommands;
    moves_.reserve(gameCommands);
    if (settings.scenario) {
        run_.emplace(*settings.scenario, catalog_, folder_, media,
                     settings.isOffline ? ScenarioRun::Mode::Offline : ScenarioRun::Mode::Live, gameCommands);
        return;
    }
    // Room for those that the engine sends itself, so that they take none from the game's.
    constexpr std::size_t spareCommands = 2048;
    engine_ = makeEngine(catalog_, folder_, media,
                         {.seed = settings.seed,
                          .waitsForMedia = settings.isOffline,
                          .queuedCommands = gameCommands + spareCommands,
                          .keepsEveryDecision = settings.isOffline});
    engine().waitForMedia();
}

void Session::setCatalog(Catalog revision) {
    catalog_ = std::move(revision);
    names_ = ProjectNames(catalog_);
    engine().setCatalog(catalog_, folder_);
}

void Session::adopt(Catalog revision) {
    engine().reloadChangedMedia();
    setCatalog(std::move(revision));
}

void Session::addPack(const std::string& name, Catalog revision) {
    engine().logPack(name, Reason::PackAdded);
    setCatalog(std::move(revision));
}

void Session::removePack(const std::string& name, Catalog revision, std::span<const CueId> cues) {
    engine().logPack(name, Reason::PackRemoved);
    for (const CueId cue : cues) engine().stopCue(cue, Reason::PackRemoved);
    setCatalog(std::move(revision));
    // Meanwhile a cue of the game may have started one of them again, as its part.
    for (const CueId cue : cues) engine().stopCue(cue, Reason::PackRemoved);
}

void Session::update() {
    for (Decision& decision : run_ ? run_->poll() : engine().poll()) {
        log_.push_back(std::move(decision));
        if (log_.size() <= logLines_) continue;
        log_.pop_front();
        ++droppedDecisions_;
    }
    if (run_) run_->feed(engine().renderedFrames());
    peaks_.note(engine().status());
}

std::optional<Decision> Session::takeDecision() {
    if (log_.empty()) update();
    if (log_.empty()) return std::nullopt;
    Decision oldest = std::move(log_.front());
    log_.pop_front();
    return oldest;
}

} // namespace cuestack::library
