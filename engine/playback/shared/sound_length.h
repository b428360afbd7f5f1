#pragma once

#include "engine/playback/shared/cue_spec.h"

namespace cuestack::playback {

/// How long one pass of a sound lasts at its own pitch. `choice` is the clip or the part that its mode took, and any
/// choice that is not given counts as its longest. Nothing while a file's length is not known, and infinity for a
/// scatter or a feed. Delays and gaps keep their time at any pitch, so they depend on what the play adds to it.
std::optional<double> lengthMsOf(const CueSpec& spec, std::optional<std::size_t> choice, double addedSt) noexcept;

} // namespace cuestack::playback
