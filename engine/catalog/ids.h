#pragma once

#include <cstdint>

namespace cuestack {

// Records have ids in memory and names on disk. An id survives a rename, and an undo brings it back.
enum class BankId : std::uint32_t {};
enum class CueId : std::uint32_t {};
enum class StackId : std::uint32_t {};
enum class BusId : std::uint32_t {};

inline constexpr BusId masterBusId{0};
inline constexpr const char* masterBusName = "master";

} // namespace cuestack
