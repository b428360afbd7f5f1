#include "engine/base/problem.h"

#include <algorithm>

namespace cuestack {

bool hasErrors(const Problems& problems) {
    return std::ranges::any_of(problems, [](const Problem& problem) { return problem.severity == Severity::Error; });
}

std::string describe(const Problem& problem) {
    std::string text = problem.file;
    if (problem.line > 0) text += ':' + std::to_string(problem.line);
    if (!text.empty()) text += ": ";
    text += problem.severity == Severity::Error ? "error: " : "warning: ";
    if (!problem.place.empty()) text += problem.place + ": ";
    return text + problem.message;
}

} // namespace cuestack
