#pragma once

#include "engine/json/json.h"

namespace cuestack {

/// Both sides' changes since `base`, member by member and element by element. Where both changed one value, `winner`
/// has it. Short of that, the result does not depend on which side is the winner.
Json mergeJson(const Json& base, const Json& winner, const Json& other);

} // namespace cuestack
