#pragma once

#include "engine/playback/mixer/play_instance.h"

namespace cuestack::playback {

enum class Phase : std::uint8_t {
    Closed,
    AwaitsParent, ///< A layer, which meets its own limits when the play above it starts.
    Held,         ///< A note, which meets them when its time in the phrase has come.
    AwaitsTurn,
    Delayed,
    Loading,
    AwaitsOutput,
    AwaitsVoice,
    Sounding, ///< It holds a voice, even while it is paused.
    Virtual,
    AwaitsLayers, ///< It has no clip, and holds its places while its layers play.
};

/// The listener, with a number that rises whenever a level may have changed for a reason outside its play.
struct ListenerState {
    Listener listener;
    std::uint64_t revision = 1;
};

/// A logical voice: a play that was admitted and has not closed.
struct PlayState {
    /// All that starts afresh with each play.
    struct Course {
        Phase phase = Phase::Closed;
        Reason waitsFor = Reason::None;    ///< As last logged.
        Reason silencedFor = Reason::None; ///< Why its emitter keeps it silent.
        bool hasStarted = false;
        bool isVictim = false;
        bool ignoresOutage = false;
        Reason refusal = Reason::None; ///< Why it must not start, now that the output is back.
        std::optional<Frames> pausedAt;
        std::uint64_t arrival = 0; ///< Counts plays in the order added, which their numbers need not follow.
        std::uint64_t levelRevision = 0;
        float level = 0;
        Frames dueAt = 0;        ///< The end of its delay, or of its wait for the output.
        Frames unheardSince = 0; ///< The start of its wait for the output.
        Frames expiresAt = never;
        Frames crossInFrames = 0;
    };

    PlayState() = default;
    PlayState(const PlayState&) = delete;
    PlayState& operator=(const PlayState&) = delete;

    const AddPlay& request() const noexcept { return instance.request(); }
    const Marks& marks() const noexcept { return request().marks; }
    StackState* stack() const noexcept { return marks().stack; }
    bool isIn(Phase phase) const noexcept { return course.phase == phase; }
    /// Most important first, and oldest of equals.
    QueueKey byImportance() const noexcept { return {request().priority, course.arrival}; }

    /// Least important first, and oldest of equals.
    QueueKey byWeakness() const noexcept { return {-std::int64_t{request().priority}, course.arrival}; }

    /// By computed gain, with its buses.
    float loudness(const ListenerState& listenerState) noexcept {
        if (std::exchange(course.levelRevision, listenerState.revision) != listenerState.revision) {
            if (!voice && !isIn(Phase::Virtual)) instance.followCue();
            course.level = instance.level(listenerState.listener);
        }
        return course.level * instance.bus()->levelToOutput();
    }

    Course course;
    Voice* voice = nullptr;
    PlayInstance instance;
    Voice playhead;       ///< Keeps time while it is virtual.
    MediaLease nextMedia; ///< What has replaced its stream's file, while that loads.

    QueueNode<PlayState> amongAll{this};
    QueueNode<PlayState> ofOwner{this};
    QueueNode<PlayState> ofEmitter{this};
    QueueNode<PlayState> ofCue{this};
    QueueNode<PlayState> inStack{this};
    QueueNode<PlayState> inLine{this}; ///< For its turn, its media or a voice. Once it sounds, to be stolen.
    QueueNode<PlayState> onClock{this};
    QueueNode<PlayState> amongNewcomers{this};
    QueueNode<PlayState> amongPitchFollowers{this};
    QueueNode<PlayState> amongReloading{this};
};

} // namespace cuestack::playback
