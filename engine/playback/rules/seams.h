#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

class Director;

/// Makes a resampled clip meet the part or the tail that follows it as if the two were one file.
///
/// Such a clip ends between two frames, and its filter rings on both sides of each end. So what follows starts as far
/// into its first frame, and the ringing that lies outside each play sounds in the reserve.
class Seams {
public:
    explicit Seams(Director& director) : director_(director) {}

    /// When a play whose clip is under way must be `bridge`d. Never, for most.
    Frames dueAt(const PlayState& play) const noexcept;
    void bridge(PlayState& play) noexcept;

private:
    PlayState* successorOf(PlayState& play, Frames end) noexcept;
    void leadInto(PlayState& next, const Seam& seam, const Envelope::Outer& fades, bool isHeard) noexcept;

    Director& director_;
};

} // namespace cuestack::playback
