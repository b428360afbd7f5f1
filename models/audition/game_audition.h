#pragma once

#include "models/audition/audition.h"

namespace cuestack {

/// Asks for the score.
void playAsGame(Audition& audition, const Catalog& catalog, ScoreId score);
/// Plays the instrument's scale.
void playAsGame(Audition& audition, const Catalog& catalog, InstrumentId instrument);
/// Does what the trigger would do if it won.
void playAsGame(Audition& audition, const Catalog& catalog, TriggerId id);
void stopMusic(Audition& audition);

} // namespace cuestack
