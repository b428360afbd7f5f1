#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

class Director;

/// For a play of parts that starts part of the way in: each part that it opens with starts as far in, and a sequence
/// passes over those that would be over by then. False while that waits on the length of a sound that is loading, and
/// it may be called again.
bool placeLateStart(PlayState& play, Director& director) noexcept;

} // namespace cuestack::playback
