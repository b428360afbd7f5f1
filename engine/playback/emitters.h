#pragma once

#include "engine/playback/director.h"

namespace cuestack::playback {

/// The sounds that the game says should be there. It starts, moves and silences their plays, on the audio clock.
class Emitters {
public:
    explicit Emitters(Director& director);

    void apply(StateEmitter&& statement, Frames now) noexcept;
    /// Switches off those that match. Their plays are the director's to stop.
    void switchOff(const Filter& filter) noexcept;
    /// After the frame's commands: picks the loudest, and starts the plays that are due.
    void settleFrame(Frames now) noexcept;

    Frames nextFrame() const noexcept { return clock_.empty() ? never : clock_.begin()->first.first; }
    int count() const noexcept { return static_cast<int>(byTag_.size()); }

private:
    struct Emitter {
        StateEmitter statement;
        std::uint64_t arrival = 0;
        std::uint64_t draws = 0;
        Frames dueAt = 0;
        bool isNew = true;
        CueSpecPtr unplayable; ///< The revision of its cue that was missing, which is not tried again.
        Reason hush = Reason::None;
        float level = 0;
        std::uint64_t levelRevision = 0;
        Seat<Emitter> amongAll{this};
        Seat<Emitter> onClock{this};

        const AddPlay& request() const noexcept { return statement.request; }
    };

    void switchOn(StateEmitter&& statement, Frames now) noexcept;
    void switchOff(Emitter& emitter) noexcept;
    void setDue(Emitter& emitter, Frames frame) noexcept;
    Frames drawJitter(Emitter& emitter) noexcept;
    void rank() noexcept;
    void setHush(Emitter& emitter, Reason reason) noexcept;
    void fire(Emitter& emitter, Frames now) noexcept;

    Director& director_;
    std::vector<Emitter> slots_;
    std::vector<Emitter*> free_;
    Queue<Emitter> byTag_;
    Queue<Emitter> clock_;
    std::uint64_t arrivals_ = 0;

    struct Rival {
        StackId stack{};
        float quietness = 0;
        std::uint64_t arrival = 0;
        Emitter* emitter = nullptr;
    };
    std::vector<Rival> rivals_;
    std::uint64_t rankedRevision_ = 0;
    bool hasMoved_ = false;    ///< Ranked at the next quantum.
    bool hasSwitched_ = false; ///< Ranked on this frame.
};

} // namespace cuestack::playback
