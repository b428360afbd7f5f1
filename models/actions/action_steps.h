#pragma once

#include "engine/commands/command_table.h"

#include <QString>

#include <functional>

/// An action is edited as the step that it is written as. These throw `EditRefused`.
namespace cuestack {

/// Refuses a kind that the project has none of.
std::string firstNameOf(const KindInfo& kind, const Catalog& catalog);
/// With what this command needs, and with those of the step's keys that it has too.
Json withCommand(const Json& step, const CommandType& command, const Catalog& catalog);
/// Takes out the keys that its command does not have, or that an action cannot.
void dropUnknownKeys(Json& step);

/// Refuses a change that gives a sound action an error. A cue that it comes to name must exist.
void changeAction(CueAction& action, const Catalog& catalog, const NameIndex& names,
                  const std::function<void(Json&)>& change);

/// Its first error, with the key that it is about. Empty for none.
QString faultOf(const CueAction& action, const Catalog& catalog);

} // namespace cuestack
