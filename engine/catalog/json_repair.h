#pragma once

#include "engine/catalog/problem.h"

#include <optional>
#include <string_view>

namespace cuestack {

struct RepairedJson {
    std::string text; ///< Every token stays on its line.
    bool hasComments = false;
    std::size_t mostOpenValues = 0; ///< At least the most items that its unclosed containers hold at once.
};

/// Turns JSON as people type it into strict JSON, and checks the limits before a parser spends memory on it.
std::optional<RepairedJson> repairJson(std::string_view text, const std::string& fileName, Problems& problems);

} // namespace cuestack
