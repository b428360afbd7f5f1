#pragma once

#include "engine/catalog/queries/clip_odds.h"
#include "engine/playback/shared/cue_spec.h"

/// Which clip a request gets, or which part. Requests count from 0, and a cue here has at least one.
namespace cuestack::playback {

/// Each clip once a round, and never the same one on both sides of a round's end unless `allowRepeat`.
std::size_t shuffledClip(Random shuffle, std::uint64_t request, std::size_t clips, bool allowRepeat) noexcept;

/// By the cue's mode, and by nothing that became of earlier requests.
std::size_t drawClip(const CueSpec& spec, std::uint64_t request, std::optional<std::size_t> drawnBefore) noexcept;

/// By weight, with this share of the whole. It is not the one before, unless the cue allows it or has no other.
std::size_t weightedClip(const CueSpec& spec, double share, std::optional<std::size_t> before) noexcept;

/// Why this cut of the media can never sound, as far as is known now.
Reason faultOf(const Clip& clip, const Media& media) noexcept;

/// For a play whose `clip` would be heard twice running: another that can sound, if there is one. Where it can it also
/// avoids the next request's clip, so that the change goes no further. `drawn` is this request's own draw.
std::size_t standInFor(std::size_t clip, const CueSpec& spec, std::uint64_t request, std::size_t drawn) noexcept;

} // namespace cuestack::playback
