#pragma once

#include <string>
#include <vector>

namespace cuestack::test {

/// One of our parsers, as libFuzzer and the tests drive it.
struct FuzzTarget {
    const char* name;
    /// Returns whether the input was accepted. Throws when the parser breaks a promise.
    bool (*run)(const std::string& bytes);
    std::vector<std::string> seeds; ///< Each is accepted.
};

const std::vector<FuzzTarget>& fuzzTargets();

} // namespace cuestack::test
