#pragma once

#include "engine/playback/rules/director.h"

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

    Frames nextFrame() const noexcept { return firstFrameIn(clock_); }
    int count() const noexcept { return static_cast<int>(byTag_.size()); }

private:
    struct Emitter {
        StateEmitter statement;
        std::uint64_t draws = 0;
        Frames dueAt = 0;
        double timeScale = 1; ///< That its next shot was timed at.
        bool isNew = true;
        bool wasRefusedUnheard = false; ///< So it could steal nothing, and tries again once it would be heard.
        std::size_t place = 0;          ///< Among the standings.
        QueueNode<Emitter> amongAll{this};
        QueueNode<Emitter> onClock{this};

        const AddPlay& request() const noexcept { return statement.request; }
    };

    /// What ranking reads, kept together so that it stays in the cache.
    struct Contender {
        Emitter* emitter = nullptr;
        const StackState* stack = nullptr;
        std::uint64_t arrival = 0;
        std::uint64_t levelRevision = 0;
        float level = 0;
        bool canSound = true;
        bool holdsPlace = false;
        Reason silencedFor = Reason::None;
        Reason nextSilencedFor = Reason::None;
    };

    void switchOn(StateEmitter&& statement, Frames now) noexcept;
    void switchOff(Emitter& emitter) noexcept;
    void setDue(Emitter& emitter, Frames frame) noexcept;
    Frames drawJitter(Emitter& emitter) noexcept;
    static Frames scaled(const Emitter& emitter, Frames frames) noexcept;
    void followTimeScales(Frames now) noexcept;
    void measure(Contender& contender) const noexcept;
    bool measureSome() noexcept;
    void rank() noexcept;
    static void pickLoudest(std::span<Contender*> rivals) noexcept;
    void fire(Emitter& emitter, Frames now) noexcept;

    Director& director_;
    std::vector<Emitter> slots_;
    std::vector<Emitter*> free_;
    Queue<Emitter> byTag_;
    Queue<Emitter> clock_;
    std::uint64_t arrivals_ = 0;
    std::uint64_t timeRevision_ = 0;

    std::vector<Contender> contenders_;
    std::vector<Contender*> rivals_;
    std::size_t nextToMeasure_ = 0;
    std::uint64_t sweptRevision_ = 0;
    bool hasMoved_ = false;    ///< Ranked at the next quantum.
    bool hasSwitched_ = false; ///< Ranked on this frame.
};

} // namespace cuestack::playback
