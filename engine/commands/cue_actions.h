#pragma once

#include "engine/commands/command_table.h"

/// A cue's action is a scenario's step. The record keeps the names apart from the other keys, so that renames follow.
namespace cuestack {

/// As the `owner` of an action, it is the owner of the play that sends it.
inline constexpr const char* sendersOwnerName = "self";

/// With none of its comments.
Json stepOf(const CueAction& action);
/// Gives the action this step's keys, and keeps its comments. The step's `do`, time and names must be sound.
void takeStep(CueAction& action, const Json& step);

/// Whether a cue's action can have this key of its command.
bool isKeyOfActions(std::string_view key);
/// Nothing when it has errors. The place of each is its key.
std::optional<Command> readAction(const CueAction& action, const ProjectNames& names, Problems& problems);

/// Its command and what that names, such as `stop hum`.
std::string summaryOf(const CueAction& action);

} // namespace cuestack
