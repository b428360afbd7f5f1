#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

class Director;

/// Grows and prunes the plays below a play: its parts, its layers, its notes and its tail.
///
/// Those that always play are *fixed*: they come with the request, and take the numbers after its own. Those that are
/// chosen are *foreseen* a step ahead, so that their sounds are ready on the frame that they are needed.
class PlayTree {
public:
    explicit PlayTree(Director& director) : director_(director) {}

    void enrolFixed(PlayState& play) noexcept;
    /// The same for a play that starts again. They take new numbers, since the log has closed the old ones.
    void enrolAgain(PlayState& play) noexcept;
    /// The same below a play that is missing. They go on at once.
    void enrolOrphans(const PlayInstance& missing, Reason silencedFor) noexcept;
    /// Each is drawn and logged, though the play above it met this end before it was admitted.
    void refuseFixed(const PlayInstance& refused, Event ending) noexcept;
    /// Null when no logical voice is free, which is logged.
    PlayState* foresee(PlayState& parent, const BoundSpec& bound, Role role) noexcept;
    /// Has a play that is about to start, and all below it, foresee what they start with and their tails.
    /// False while a late start waits for a sound to load.
    bool grow(PlayState& play) noexcept;
    /// The same, for it alone.
    void growOwn(PlayState& play) noexcept;
    /// Asks for the sounds of it and of all below that have not started. True once all are there, or never will be.
    bool fetch(PlayState& play) noexcept;
    /// Both, for a play that will soon start. False while it waits for a sound.
    bool prefetch(PlayState& play) noexcept;

    /// Lets the fixed plays below it go.
    void noteStart(PlayState& play) noexcept;
    void releaseFixed(PlayState& child, Frames crossInFrames) noexcept;
    /// Hands a part or a tail its parent's fades and times, and lets it go.
    void releasePart(PlayState& part, Frames holdFrames = 0) noexcept;

    /// Frees a foreseen play and all below it, with nothing logged.
    void discard(PlayState& play) noexcept;
    /// Frees a play that has closed, and lets the one above it move on.
    void remove(PlayState& play) noexcept;

    /// Where it falls silent, if it starts no earlier than `from`. Never, if that is not known yet.
    Frames endOf(PlayState& play, Frames from) noexcept;
    /// The same for the plays that keep it going now.
    Frames endOfActive(const PlayState& play, Frames from) noexcept;
    /// Tells those above it, and its stack, that its end may have moved.
    void noteEnd(PlayState& play) noexcept;
    /// Fades it and its parts as one, those still to come too.
    void addFades(PlayState& play, Envelope::Outer fades) noexcept;
    /// Fades it out under another, with its layers.
    void crossOut(PlayState& play, Frames frames) noexcept;

private:
    void enrolBelow(const PlayInstance& above, PlayState* parent, std::uint64_t& number, Reason silencedFor) noexcept;
    void refuseBelow(const PlayInstance& above, std::uint64_t& number, Event ending) noexcept;
    PlayInstance instanceBelow(AddPlay&& request, const PlayInstance& above) const noexcept;
    void crossOutLayers(PlayState& play, const StackState* stack, Frames frames) noexcept;

    Director& director_;
};

} // namespace cuestack::playback
