#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

class Director;

/// The ways that a play comes to its end: by itself, by a stop, or by losing its place to another.
class PlayStops {
public:
    struct Theft {
        Event event = Event::Steal;
        Reason reason = Reason::None;
        std::uint64_t by = 0;
        Frames crossfadeFrames = 0;
    };

    explicit PlayStops(Director& director) : director_(director) {}

    void apply(const StopPlays& stop) noexcept;
    /// For plays that no filter finds. One stop reaches each play once, however often it is given it.
    void beginStop() noexcept { ++stops_; }
    /// With all that is below it.
    void stop(PlayState& play, const StopPlays& stop) noexcept;
    /// Its own sound is over, or its last part is.
    void end(PlayState& play) noexcept;
    /// Closes it and all below it at once, but for a sequence that a stop crosses out.
    void takeDown(PlayState& play, const Theft& theft) noexcept;
    /// Closes the sequence that it lies in, if that is only playing out its fade. False when there is none.
    bool endFadeAround(PlayState& play) noexcept;
    /// The same fade takes a layer that starts under it.
    static void joinFadeAround(PlayState& layer) noexcept;
    /// Fades its own voice out as a stop does.
    void fadeOut(PlayState& play, const StopPlays& stop) noexcept;
    /// Closes what has played on under a fade. Its tail and its layers go on.
    void endFade(PlayState& play) noexcept;

private:
    void beginEnding(PlayState& play, const StopPlays& stop) noexcept;
    bool playsThrough(PlayState& play, const Envelope::Outer& fade, const Theft& close) noexcept;
    void beginTail(PlayState& play) noexcept;

    Director& director_;
    std::uint64_t stops_ = 0;
};

} // namespace cuestack::playback
