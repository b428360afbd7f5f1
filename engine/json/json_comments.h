#pragma once

#include "engine/json/json.h"

#include <unordered_set>

/// Moves comments between a JSON tree, where each value holds its own, and one list with paths, as a record holds them.
namespace cuestack {

/// The comments of the value and of all within it. Values in `taken` are passed over, and the others join it.
Comments commentsIn(const Json& value, std::unordered_set<const Json*>* taken = nullptr);

/// Gives each comment to the value at its path. If that value is gone, the comment goes to the end of what held it.
void placeComments(Json& value, const Comments& comments);

Json withoutComments(Json value);

} // namespace cuestack
