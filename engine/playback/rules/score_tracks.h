#pragma once

#include "engine/playback/rules/director.h"

/// What the music sequencer asks of plays. A track is a play with all that came of it, given by its number.
namespace cuestack::playback {

struct TrackState {
    bool isOpen = false;
    bool isPaused = false;
    std::optional<ClipPlace> place; ///< Of the play that keeps its time, once one has started.
    std::uint64_t keeper = 0;       ///< That play's number.
    std::uint32_t seeks = 0;
    Frames endFrame = never;
    bool goesRound = false; ///< As a sequence that loops, or a scatter.
    bool isAtSeam = false;  ///< A round begins on this frame. A scatter has no rounds, so any frame will do.

    bool loops() const noexcept { return goesRound || (place && place->loops); }
};

TrackState stateOfTrack(Director& director, std::uint64_t track) noexcept;
/// For a track that is left to ring out, so that what has yet to start does not loop for ever.
void endLoopsOfTrack(Director& director, std::uint64_t track) noexcept;

// These two take in the earlier tracks that still ring.
/// Fades them out under a newcomer, or with no crossfade ramps them out.
void replaceTracks(Director& director, Reason reason, Frames crossfadeFrames) noexcept;
void stopTracks(Director& director, std::optional<Frames> fade) noexcept;

} // namespace cuestack::playback
