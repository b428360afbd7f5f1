#pragma once

#include "engine/catalog/record_table.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// What records of every kind have in common.
namespace cuestack {

inline constexpr double silenceDb = -96;
inline constexpr double maxGainDb = 24;
inline constexpr double maxPitchSt = 24;
/// A low-pass at or above this is off.
inline constexpr double openLowpassHz = 20'000;
/// For distances, coordinates and the values of parameters.
inline constexpr double maxMagnitude = 1e9;

/// Members that this version does not know, kept so that saving loses nothing. Their comments are the record's.
using UnknownKeys = std::vector<Json>;

/// Where a record stood when it was read. Not part of its value.
struct SourceLine {
    int number = 0;
    bool operator==(const SourceLine& /*other*/) const { return true; }
};

} // namespace cuestack
