#pragma once

#include "models/scenarios/replay/remedy.h"
#include "models/scenarios/replay/sentence.h"
#include "tests/support/rig.h"

namespace cuestack::test {

/// A replay of the rig's project, with all of its log.
struct Inquest {
    Inquest(Rig& source, std::vector<ScenarioStep> steps)
        : rig(source), replay{{.durationMs = 3000, .steps = std::move(steps)}, rig.catalog, rig.folder.path()} {
        replay.run(rig.media, {.onDecision = [this](const Decision& decision) { log.add(decision); }, .silent = true});
    }

    const Decision& last(Event event) const {
        const auto found = std::ranges::find(log.decisions().rbegin(), log.decisions().rend(), event, &Decision::event);
        if (found == log.decisions().rend()) throw std::runtime_error("the scenario has no such event");
        return *found;
    }
    QString sentence(Event event) const { return explain(last(event), log, replay.catalog); }
    Advice advice(Event event) const {
        const Decision& cause = *log.causeOf(&last(event));
        return advise(replay, log.keyOf(cause), cause, 0, rig.media, {});
    }
    QStringList changes(Event event) const {
        QStringList texts;
        for (const Remedy& remedy : advice(event).remedies) texts += changesText(remedy, replay.catalog);
        return texts;
    }

    Rig& rig;
    Replay replay;
    PlayLog log;
};

} // namespace cuestack::test
