#pragma once

#include "engine/scenario/scenario_feed.h"
#include "models/audition/audition.h"

namespace cuestack {

/// Plays a scenario on the audition's engine, from its first frame and with its own seed, so that the lanes, the log
/// and the meters show it and edits are heard in it.
class ScenarioPlayer : public QObject {
    Q_OBJECT

public:
    ScenarioPlayer(Document& document, Audition& audition);

    void play(const Scenario& scenario);
    void stop();
    bool isPlaying() const { return isPlaying_; }
    /// The one that the engine is playing, or has played. Null once the engine is the designer's again.
    const Scenario* scenario() const { return feed_ ? &feed_->scenario() : nullptr; }

    /// Scenarios play on this revision instead of the project, from this moment on. Empty is the project itself.
    void hear(std::function<Catalog()> revision);

signals:
    void playingChanged();

private:
    void tick();

    Document& document_;
    Audition& audition_;
    std::optional<ScenarioFeed> feed_;
    std::function<Catalog()> revision_;
    bool isPlaying_ = false;
    bool isLoading_ = false;
    bool isBorrowing_ = false;
};

} // namespace cuestack
