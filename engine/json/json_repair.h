#pragma once

#include "engine/base/problem.h"

#include <optional>
#include <string_view>

namespace cuestack {

/// A comment that was taken out of the text.
struct FoundComment {
    std::string text;
    std::size_t marksBefore = 0; ///< How many brackets and plain values come before it. Keys do not count.
    bool trails = false;         ///< It is about what comes before it on its line, and not about what follows.
};

struct RepairedJson {
    std::string text; ///< Every token stays on its line.
    std::vector<FoundComment> comments;
    std::size_t mostOpenValues = 0; ///< At least the most items that its unclosed containers hold at once.
};

/// Turns JSON as people type it into strict JSON, and checks the limits before a parser spends memory on it.
std::optional<RepairedJson> repairJson(std::string_view text, const std::string& fileName, Problems& problems);

} // namespace cuestack
