#pragma once

#include "engine/playback/api/engine.h"
#include "engine/scenario/scenario.h"

#include <deque>

namespace cuestack {

/// The commands that one engine has been given, each with the frame on which it took effect.
class CommandHistory {
public:
    /// The engine must report its landings.
    explicit CommandHistory(std::uint64_t seed = 0) : seed_(seed) {}

    Answer send(Controller& engine, const Command& command, When at);
    /// Call it regularly.
    void follow(Controller& engine);
    void setRoom(std::size_t commands) { room_ = commands; }

    /// What makes a new engine do the same, up to this frame or the one on which the journal ran out of room.
    Scenario scenarioUntil(Frames end) const;

private:
    struct Entry {
        Command command;
        std::uint64_t lastCommand = 0; ///< Of those that the engine had sent after it.
        bool sentNothing = false;
        bool isScheduled = false;
        Frames frame = 0;
        std::uint64_t play = 0; ///< The one that it made.
        bool isCalledOff = false;
    };

    std::uint64_t seed_;
    std::size_t room_ = 20'000;
    std::deque<Entry> entries_;
    Frames wholeUntil_ = framesFromMs(limits::scenarioMs);
};

} // namespace cuestack
