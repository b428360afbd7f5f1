#include "models/audition/game_audition.h"

namespace cuestack {

bool playsAsGame(const Subject& subject) {
    return std::holds_alternative<ScoreId>(subject) || std::holds_alternative<InstrumentId>(subject) ||
           std::holds_alternative<TriggerId>(subject);
}

void playAsGame(Audition& audition, const Catalog& catalog, const Subject& subject) {
    if (const auto* score = std::get_if<ScoreId>(&subject)) audition.send(SetScore{catalog.scores[*score].name});
    if (const auto* instrument = std::get_if<InstrumentId>(&subject))
        audition.send(RequestStep<PlayNotes>{{catalog.instruments[*instrument].name, "CDEFGAB"}});
    const auto* id = std::get_if<TriggerId>(&subject);
    if (!id) return;
    const Trigger& trigger = catalog.triggers[*id];
    if (trigger.score) audition.send(SetScore{trigger.score});
    if (trigger.cue) audition.send(PlayStep{{.cue = *trigger.cue, .gainDb = trigger.gainDb}});
}

void stopMusic(Audition& audition) {
    audition.send(SetScore());
}

} // namespace cuestack
