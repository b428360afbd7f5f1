#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

class Director;

/// For a play that starts part of the way in: its layers, and each part that it opens with, start as far in, and a
/// sequence passes over those that would be over by then. False while that waits on the length of a sound that is
/// loading, and it may be called again.
bool placeLateStart(PlayState& play, Director& director) noexcept;

/// Starts a play again from the place that its request now names. It keeps its draws and its places under every limit,
/// and what lies below it starts afresh. False when it cannot seek.
bool seek(PlayState& play, Director& director) noexcept;

} // namespace cuestack::playback
