#pragma once

#include "engine/playback/shared/messages.h"

/// A cue's actions, as the messages that the audio thread sends itself when the cue starts.
namespace cuestack::playback {

/// Of the line that logs an action.
struct ActionOrigin : Origin {
    std::optional<Command> setting; ///< The command, if a game can read back what it sets.
};

struct ActionStep {
    Frames atFrames = 0;
    std::vector<Action> messages;
    std::shared_ptr<const ActionOrigin> origin;
    Reason fault = Reason::None; ///< Why it is only logged.
    bool stopsSender = false;
    bool stopsByOwner = false; ///< Only plays that have the sender's owner.
};

/// The actions with their names resolved. It never changes, and only the controller frees it.
struct ActionProgram {
    std::uint64_t revision = 0;
    std::vector<ActionStep> steps; ///< By time, and then as written.
};

/// What a spec holds. The program is replaced whenever a name may mean something else, so a spec need not be.
struct ActionList {
    mutable std::shared_ptr<const ActionProgram> program; ///< The audio thread's. Null until the first has landed.
};

struct ActionPrograms {
    std::vector<std::pair<std::shared_ptr<const ActionList>, std::shared_ptr<const ActionProgram>>> ofLists;
};

} // namespace cuestack::playback
