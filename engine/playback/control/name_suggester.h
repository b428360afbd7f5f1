#pragma once

#include "engine/catalog/catalog.h"

#include <array>
#include <bitset>
#include <unordered_map>

namespace cuestack::playback {

enum class NameKind : std::uint8_t { Cue, Line, Event, Stack, Instrument };

/// Finds the name that an unknown one may be a slip for. A game may ask for one every frame, so answers are remembered,
/// and a new search compares in full only the few names that share the most pairs of letters.
class NameSuggester {
public:
    void update(const Catalog& catalog);
    /// Empty when none is close, or when the project has this very name.
    std::string nearest(NameKind kind, const std::string& name);

private:
    using Pairs = std::bitset<128>;
    /// Made for the first unknown name of its kind. The names point into `catalog_`.
    struct Index {
        std::vector<std::string_view> names;
        std::vector<Pairs> pairs;
        std::unordered_map<std::string, std::string> answers;
    };

    static Pairs pairsOf(std::string_view name);
    Index indexOf(NameKind kind) const;
    static std::string search(const Index& index, const std::string& name);

    Catalog catalog_;
    std::array<std::optional<Index>, 5> indexes_;
};

} // namespace cuestack::playback
