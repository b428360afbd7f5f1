#include "models/audition/game_audition.h"

namespace cuestack {

bool playsAsGame(const Subject& subject) {
    return std::holds_alternative<ScoreId>(subject) || std::holds_alternative<InstrumentId>(subject) ||
           std::holds_alternative<TriggerId>(subject);
}

void playAsGame(Audition& audition, const Catalog& catalog, const Subject& subject) {
    audition.command([&](Controller& engine) {
        if (const auto* score = std::get_if<ScoreId>(&subject)) engine.setScore({catalog.scores[*score].name});
        if (const auto* instrument = std::get_if<InstrumentId>(&subject))
            engine.playNotes({catalog.instruments[*instrument].name, "CDEFGAB"});
        const auto* id = std::get_if<TriggerId>(&subject);
        if (!id) return;
        const Trigger& trigger = catalog.triggers[*id];
        if (trigger.score) engine.setScore({trigger.score});
        if (trigger.cue) engine.play({.cue = *trigger.cue, .gainDb = trigger.gainDb});
    });
}

void stopMusic(Audition& audition) {
    audition.command([](Controller& engine) { engine.setScore({}); });
}

} // namespace cuestack
