#pragma once

#include <string>
#include <unordered_map>
#include <vector>

namespace cuestack {

/// Finds the names that share most words and numbers with another: `GrassStep3` is like `fs_grass_step_03`.
class SimilarNames {
public:
    void add(std::size_t id, const std::string& name);
    /// The most alike first. `effort` bounds the names compared, so that many searches among many names stay linear.
    std::vector<std::size_t> like(const std::string& name, std::size_t effort) const;

private:
    std::unordered_map<std::size_t, std::vector<std::string>> wordsById_;
    std::unordered_map<std::string, std::vector<std::size_t>> idsByWord_;
};

} // namespace cuestack
