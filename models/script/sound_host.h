#pragma once

#include "engine/playback/api/engine.h"
#include "engine/playback/api/peak_hold.h"

#include <functional>

namespace cuestack {

/// What a `Sound` object drives: an engine, and the clock that it runs on.
class SoundHost {
public:
    using EngineUse = std::function<void(Controller&, const Catalog&)>;

    virtual ~SoundHost() = default;

    /// Runs `use` on the engine's thread, and returns when it has.
    virtual void withEngine(const EngineUse& use) = 0;
    /// Called within `withEngine`.
    virtual Answer send(Controller& engine, const Command& command, When at) { return engine.send(command, at); }
    /// Hears of each command that the engine has taken. May throw `std::runtime_error`, with a message for the script.
    virtual void noteSent(const Command& /*command*/, When /*at*/) {}
    /// Tells the script's author of a request that did nothing. Called on the script's thread.
    virtual void warn(const std::string& warning) = 0;
    /// Returns once commands for this frame are due, with the decisions since the last call. The frame is less than
    /// half a second past the last. With nothing, the script must end. May throw like `noteSent`.
    virtual std::optional<std::vector<Decision>> waitUntil(Frames frame) = 0;

    /// For the engine's thread, where the host has it note every poll.
    PeakHold& peaks() { return peaks_; }

private:
    PeakHold peaks_;
};

} // namespace cuestack
