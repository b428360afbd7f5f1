#include "engine/capi/session.h"

namespace cuestack::library {

Session::Session(const Scenario& scenario, Catalog catalog, std::filesystem::path folder, MediaCache& media,
                 ScenarioRun::Mode mode, std::size_t logLines)
    : catalog_(std::move(catalog)), folder_(std::move(folder)),
      run_(scenario, catalog_, folder_, media, mode, scenario.isOpenEnded ? 0 : EngineOptions().queuedCommands),
      logLines_(logLines) {}

void Session::adopt(Catalog revision) {
    names_ = ProjectNames(revision);
    catalog_ = std::move(revision);
    engine().reloadChangedMedia();
    engine().setCatalog(catalog_, folder_);
}

void Session::update() {
    for (Decision& decision : run_.poll()) {
        log_.push_back(std::move(decision));
        if (log_.size() <= logLines_) continue;
        log_.pop_front();
        ++droppedDecisions_;
    }
    run_.feed(engine().renderedFrames());
    peaks_.note(run_.status());
}

std::optional<Decision> Session::takeDecision() {
    if (log_.empty()) update();
    if (log_.empty()) return std::nullopt;
    Decision oldest = std::move(log_.front());
    log_.pop_front();
    return oldest;
}

} // namespace cuestack::library
