#include "models/scenarios/scenario_player.h"

namespace cuestack {

ScenarioPlayer::ScenarioPlayer(Document& document, Audition& audition) : document_(document), audition_(audition) {
    connect(&audition, &Audition::ticked, this, &ScenarioPlayer::tick);
    connect(&audition, &Audition::stoppedAll, this, &ScenarioPlayer::stop);
    connect(&document, &Document::aboutToReset, this, &ScenarioPlayer::stop);
    connect(&document, &Document::saved, this, [this] { hear(revision_); });
    connect(&audition, &Audition::restarted, this, [this] {
        if (isBorrowing_) return;
        // Another number of voices needs another engine, on which the scenario begins again.
        if (isPlaying_ && feed_)
            QMetaObject::invokeMethod(
                this,
                [this, scenario = feed_->scenario()] {
                    if (isPlaying_ && !feed_) play(scenario);
                },
                Qt::QueuedConnection);
        feed_.reset();
    });
}

void ScenarioPlayer::play(const Scenario& scenario) {
    QSignalBlocker stopIsNoNews(this);
    audition_.stopAll();
    stopIsNoNews.unblock();
    const Catalog catalog = revision_ ? revision_() : document_.catalog();
    try {
        ScenarioFeed feed(scenario, catalog, EngineOptions().queuedCommands);
        isBorrowing_ = true;
        audition_.hearInstead(revision_);
        audition_.lendToScenario(scenario.seed, feed.queuedCommands());
        isBorrowing_ = false;
        feed_ = std::move(feed);
    } catch (const ScenarioError& error) {
        emit playingChanged();
        emit document_.refused(tr("The scenario cannot play: %1.").arg(error.what()));
        return;
    }
    feed_->preload(audition_.awake(), catalog);
    isPlaying_ = isLoading_ = true;
    emit playingChanged();
}

void ScenarioPlayer::stop() {
    if (!std::exchange(isPlaying_, false)) return;
    audition_.endScenario();
    audition_.hearInstead({});
    emit playingChanged();
}

void ScenarioPlayer::hear(std::function<Catalog()> revision) {
    revision_ = std::move(revision);
    if (isPlaying_) audition_.hearInstead(revision_);
}

void ScenarioPlayer::tick() {
    if (!isPlaying_ || !feed_) return;
    Controller& engine = audition_.awake();
    feed_->notePoll();
    if (isLoading_ && engine.status().media.queuedLoads > 0) return;
    if (isLoading_) engine.waitForMedia(); // Only for the few that are being read now.
    if (feed_->isOver(engine.status())) return stop();
    feed_->feed(engine, engine.renderedFrames());
    if (std::exchange(isLoading_, false)) audition_.startScenario();
}

} // namespace cuestack
