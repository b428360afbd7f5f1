#pragma once

#include "engine/playback/shared/cue_spec.h"

namespace cuestack::playback {

/// How long one pass of a sound lasts at its own pitch. `choice` is the clip or the part that its mode took, and any
/// choice that is not given counts as its longest. Nothing while a file's length is not known, and infinity for a
/// scatter or a feed.
std::optional<double> lengthMsOf(const CueSpec& spec, std::optional<std::size_t> choice) noexcept;

} // namespace cuestack::playback
