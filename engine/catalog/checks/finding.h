#pragma once

#include "engine/base/problem.h"

#include <string_view>

namespace cuestack {

/// A problem of a record, before it is given its file and place.
struct Finding {
    Severity severity = Severity::Error;
    Subject subject;
    std::string part;
    int line = 0;
    std::string message;
    ProblemKind kind = ProblemKind::Content;
    std::string value;
    const std::vector<std::string_view>* candidates = nullptr; ///< The nearest of them to `value` is suggested.
};

/// Adds findings about one record, or one part of it.
struct Reporter {
    std::vector<Finding>& findings;
    Subject subject;
    int line = 0;
    std::string part;

    Finding& warn(std::string_view key, std::string message) const;
    Finding& fail(std::string_view key, std::string message) const;
    /// About an element of one of its lists, such as `clip 2`.
    Reporter about(const char* noun, std::size_t index, int elementLine) const;
    /// A Windows path such as "sfx\bell.wav" is valid JSON by accident.
    void checkPath(std::string_view key, const std::string& path) const;
};

bool hasControlCharacter(std::string_view path);

} // namespace cuestack
