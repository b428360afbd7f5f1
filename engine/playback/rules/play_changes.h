#pragma once

#include "engine/playback/rules/play_state.h"

namespace cuestack::playback {

class Director;

/// What commands, edits and the passing of time do to plays that are under way.
class PlayChanges {
public:
    PlayChanges(Director& director, const VoiceLimits& limits);

    void apply(const UpdatePlay& update) noexcept;
    void apply(const UpdateListener& update) noexcept;
    void apply(const UpdateParameter& update) noexcept;
    void apply(const UpdateCue& update) noexcept;
    static void apply(const UpdateOverrides& update) noexcept { *update.target = update.overrides; }
    void apply(const UpdateBus& update) noexcept;
    void apply(const ScaleTime& change) noexcept;
    void apply(const PauseBus& pause) noexcept;
    void apply(const RouteBuses& tree) noexcept;

    /// Moves an emitter's plays to where it now is.
    void restate(const AddPlay& request) noexcept;
    /// Silences an emitter's plays for this reason, or with `None` lets its loops return.
    void silence(Tag emitter, Reason reason) noexcept;
    /// By a command to it, or to its bus.
    static bool isAskedToPause(const PlayState& play) noexcept;
    void setPaused(PlayState& play, bool paused) noexcept;

    /// For a play that has no voice, and must follow the parameters all the same.
    void addFollower(PlayState& play) noexcept { play.amongFollowers.join(followers_, {0, play.course.arrival}); }
    void noteFeed() noexcept { hasModulators_ = true; }
    /// Once a frame, however many commands changed the world. What moves by itself is followed once a quantum.
    void follow(bool beginsQuantum) noexcept;

    /// For a play that has closed.
    void forget(const PlayState& play) noexcept { pausedPlays_ -= play.course.pausedAt ? 1 : 0; }
    /// Rises whenever a bus's time scale has changed.
    std::uint64_t timeRevision() const noexcept { return timeRevision_; }
    int pausedPlays() const noexcept { return pausedPlays_; }

private:
    void noteMovement(Frames until) noexcept;
    void followPause(const Filter& filter) noexcept;
    /// Moves each bus's time scale on, and with it the waits that are under way.
    void followTimeScales() noexcept;

    Director& director_;
    std::vector<PlayState*> chosen_; ///< Scratch, with room for every play.
    PlayQueue followers_;
    int pausedPlays_ = 0;
    std::uint64_t followedRevision_ = 0;
    std::uint64_t timeRevision_ = 0;
    Frames movingUntil_ = -1;    ///< Below 0 once every value has been seen to arrive.
    bool hasModulators_ = false; ///< Or feeds, which also move with no command.
    bool mustFollowAll_ = false; ///< The change may reach any play, not only the ones that sound or are followers.
};

} // namespace cuestack::playback
