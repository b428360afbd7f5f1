#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cuestack {

struct Pattern {
    std::string text; ///< POSIX extended, with glibc's additions.
    bool ignoresCase = false;

    bool operator==(const Pattern&) const = default;
};

/// Why it is no pattern, if it is not.
std::optional<std::string> faultOf(const Pattern& pattern);

/// Finds the last of many patterns that a text matches. It runs only those whose plain words are in the text.
class MessagePatterns {
public:
    /// One with a fault matches nothing.
    explicit MessagePatterns(const std::vector<Pattern>& patterns);
    ~MessagePatterns();
    MessagePatterns(const MessagePatterns&) = delete;
    MessagePatterns& operator=(const MessagePatterns&) = delete;

    std::optional<std::size_t> lastMatch(std::string_view text);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cuestack
