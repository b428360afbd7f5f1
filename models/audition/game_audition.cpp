#include "models/audition/game_audition.h"

namespace cuestack {

void playAsGame(Audition& audition, const Catalog& catalog, ScoreId score) {
    audition.send(SetScore{catalog.scores[score].name});
}

void playAsGame(Audition& audition, const Catalog& catalog, InstrumentId instrument) {
    audition.send(PlayNotes{catalog.instruments[instrument].name, "CDEFGAB"});
}

void playAsGame(Audition& audition, const Catalog& catalog, TriggerId id) {
    const Trigger& trigger = catalog.triggers[id];
    if (trigger.score) audition.send(SetScore{trigger.score});
    if (trigger.cue) audition.send(Play{.cue = *trigger.cue, .gainDb = trigger.gainDb});
}

void stopMusic(Audition& audition) {
    audition.send(SetScore());
}

} // namespace cuestack
