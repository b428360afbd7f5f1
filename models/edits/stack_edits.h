#pragma once

#include "models/edits/field_edits.h"

namespace cuestack {

/// A track, by its place among its stack's.
struct TrackRef {
    StackId stack{};
    std::size_t index = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): the 0 is the compiler's own, in a defaulted comparison.
    auto operator<=>(const TrackRef&) const = default;
};

/// Cures the thump of plays that start together. A setting that is already higher stays.
void mergeAndJitter(Catalog& draft, StackId stack);

/// Before the track at `at`, or last.
void addTracks(Catalog& draft, StackId stack, const std::vector<std::string>& targets,
               std::optional<std::size_t> at = {});
void removeTracks(Catalog& draft, std::vector<TrackRef> tracks);
/// Puts copies of the tracks before the one at `to`, and returns where the first stands.
TrackRef copyTracks(Catalog& draft, const std::vector<TrackRef>& tracks, TrackRef to);
/// The same, and removes the originals.
TrackRef moveTracks(Catalog& draft, const std::vector<TrackRef>& tracks, TrackRef to);
/// A value that the stack gives anyway is stored as "not set".
void setTrackAsync(Catalog& draft, TrackRef track, bool async);

} // namespace cuestack
