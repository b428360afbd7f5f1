#pragma once

#include "models/audition/audition.h"

namespace cuestack {

/// Whether it is a score, an instrument or a trigger.
bool playsAsGame(const Subject& subject);
/// Asks for the score, plays the instrument's scale, or does what the trigger would do if it won.
void playAsGame(Audition& audition, const Catalog& catalog, const Subject& subject);
void stopMusic(Audition& audition);

} // namespace cuestack
