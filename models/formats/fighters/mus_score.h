#pragma once

#include "engine/catalog/game_records.h"
#include "models/base/byte_view.h"

namespace cuestack {

/// Fighters Anthology keeps a score in a small executable module. `head` should reach its header: 1 KiB does.
bool isMusModule(std::string_view head, bool isNamedMus);

/// Its steps, which name tracks as their files' stems, such as `air007`. Throws `FormatError`.
std::vector<ScoreStep> readMusSteps(std::string_view bytes);

} // namespace cuestack
