#pragma once

#include "engine/playback/rules/part_choice.h"
#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

class Director;

/// Leads the plays that have no clip of their own: it lets each part go on its frame, as the mode says.
class PartSequencer {
public:
    explicit PartSequencer(Director& director) : director_(director) {}

    /// Foresees the parts that it starts with. A switch chooses again each time that it is asked.
    void chooseFirst(PlayState& play) noexcept;
    /// Foresees as much of a sequence as a fade-out could reach over, so that its end is known in time. False while
    /// that waits for a sound to load.
    bool foreseeUnderFade(PlayState& play) noexcept;
    /// Drops the part that a sequence would start with. False when it has no other.
    bool passOverPart(PlayState& play) noexcept;
    /// False when it waits, or has closed.
    bool start(PlayState& play) noexcept;
    /// After a play below it has closed. It adds no play, so it may be called in the middle of a walk.
    void moveOn(PlayState& play) noexcept;

    /// From here its own time runs at the speed that it now has.
    void followSpeed(PlayState& play) noexcept;
    /// It is led again later on this frame.
    void markDirty(PlayState& play) noexcept;
    /// False when none was waiting for that.
    bool runNext() noexcept;

    /// Whether it must act before its parts end.
    static bool watchesEnd(const PlayState& play) noexcept;
    /// Whether it takes more parts once it has been through them.
    static bool repeats(const PlayState& play) noexcept;
    /// Whether it is a sequence under way that has more to play after its part.
    static bool hasPartsToCome(const PlayState& play) noexcept;
    /// The part that a sequence will let go on the frame that its part ends, or null.
    static PlayState* abuttingPartOf(const PlayState& play) noexcept;
    /// Below 0 where they overlap.
    static Frames framesBetweenParts(const Cue& sequence) noexcept;
    /// As `PlayTree::endOf`, for one that starts or has started by `from`.
    Frames endOf(PlayState& play, Frames from) noexcept;

private:
    PlayState* foresee(PlayState& play, std::size_t index) noexcept;
    void foreseeInSequence(PlayState& play) noexcept;
    void foreseeShot(PlayState& play) noexcept;
    bool foreseeCase(PlayState& play, const Chosen& chosen) noexcept;
    void releaseChosen(PlayState& play, const Chosen& chosen) noexcept;
    void logChoice(const PlayState& play, const Chosen& chosen) noexcept;

    // These give the frame on which they must be run again.
    Frames runSequence(PlayState& play) noexcept;
    Frames runScatter(PlayState& play) noexcept;
    Frames runSwitch(PlayState& play) noexcept;
    Frames runFadeOut(PlayState& play) noexcept;
    void releaseInSequence(PlayState& play, PlayState& next) noexcept;

    Director& director_;
    PlayQueue dirty_;
};

} // namespace cuestack::playback
