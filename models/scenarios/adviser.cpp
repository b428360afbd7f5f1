#include "models/scenarios/adviser.h"

#include "models/scenarios/replay/sentence.h"

namespace cuestack {

Adviser::Adviser(Simulation& simulation) : simulation_(simulation) {
    connect(&simulation.audition, &Audition::restarted, this, [this] { ask(std::nullopt); });
    connect(&simulation.document, &Document::changed, this, [this] {
        if (setback_) search();
    });
}

void Adviser::ask(const std::optional<Decision>& decision) {
    const PlayLog& log = simulation_.log;
    sentence_ = decision ? explain(*decision, log, simulation_.document.catalog()) : QString();
    setback_.reset();
    if (const Decision* logged = decision && isSetback(*decision) ? log.find(*decision) : nullptr)
        setback_.emplace(log.keyOf(*log.causeOf(logged)), *log.causeOf(logged));
    search();
}

void Adviser::search() {
    jobs_.cancelLatest();
    remedies_.clear();
    lack_.clear();
    if (!setback_) return emit changed();

    // A scenario is weighed whole. Of an audition, which may have gone on for hours, only what is near counts.
    constexpr Frames nearFrames = 10 * outputRateHz;
    const auto& [play, decision] = *setback_;
    const Scenario* played = simulation_.player.scenario();
    const Replay replay{played ? *played : simulation_.audition.history().scenarioUntil(decision.frame + nearFrames),
                        simulation_.document.catalog(), simulation_.document.folder()};
    const Frames costFrom = played ? 0 : std::max<Frames>(play.frame - nearFrames, 0);
    if (!played && framesFromMs(*replay.scenario.durationMs) <= decision.frame) {
        lack_ = tr("This audition is too long to replay. Record it, or play a scenario, to be offered a change.");
        return emit changed();
    }
    lack_ = tr("Replaying, to find the smallest change…");
    emit changed();
    const auto work = [this, replay, setback = *setback_, costFrom](const Job& job) {
        MediaCache media;
        job.deliver([this, advice = advise(replay, setback.first, setback.second, costFrom, media, job)] {
            remedies_ = advice.remedies;
            lack_ = remedies_.empty() ? lackText(advice) : QString();
            emit changed();
        });
    };
    jobs_.replace(work, [this](const QString& why) {
        lack_ = tr("The scenario cannot be replayed: %1.").arg(why);
        emit changed();
    });
}

void Adviser::apply(std::size_t remedy) {
    if (remedy >= remedies_.size()) return;
    const Remedy chosen = remedies_[remedy];
    simulation_.document.edit(tr("Set %1").arg(chosen.changes.front().setting.field->label),
                              [&](Catalog& draft) { chosen.applyTo(draft); });
}

} // namespace cuestack
