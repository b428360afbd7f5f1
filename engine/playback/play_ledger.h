#pragma once

#include "engine/playback/engine.h"
#include "engine/playback/messages.h"

#include <map>

namespace cuestack::playback {

/// The controller's account of the plays that have not closed, from the commands sent and the decisions polled.
class PlayLedger {
public:
    /// With its layers.
    void open(const AddPlay& request, Turn turn);
    void note(const Report& report);
    /// After decisions were lost: forgets what landed before `frame` and is not among `held`.
    void keepOnly(std::span<const std::uint64_t> held, Frames frame);

    bool isDone(std::uint64_t play) const;
    /// When a play that has had no decision yet will land.
    std::optional<Turn> turnOf(std::uint64_t play) const;
    std::vector<OpenPlay> playsIn(StackId stack, std::uint32_t engine) const;

private:
    struct Entry {
        std::uint64_t root = 0;
        std::optional<StackId> stack;
        Turn turn;
        bool hasLanded = false;
        OpenPlay open;
    };

    std::map<std::uint64_t, Entry> entries_;
};

} // namespace cuestack::playback
