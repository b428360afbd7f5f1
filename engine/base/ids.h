#pragma once

#include <cstddef>
#include <cstdint>

namespace cuestack {

// Records have ids in memory and names on disk. An id survives a rename, and an undo brings it back.
enum class BankId : std::uint32_t {};
enum class CueId : std::uint32_t {};
enum class StackId : std::uint32_t {};
enum class BusId : std::uint32_t {};
enum class ParameterId : std::uint32_t {};
enum class SnapshotId : std::uint32_t {};
enum class ScoreId : std::uint32_t {};
enum class InstrumentId : std::uint32_t {};
/// Triggers have no names, and their order decides which wins, so a trigger's id is its place in the list.
enum class TriggerId : std::uint32_t {};

/// Ids are dense, so a vector can hold something for each cue.
constexpr std::size_t slotOf(CueId id) {
    return static_cast<std::size_t>(id);
}

/// As the editor, problems and the log count them.
constexpr std::size_t numberOf(TriggerId id) {
    return static_cast<std::size_t>(id) + 1;
}

inline constexpr BusId masterBusId{0};
inline constexpr const char* masterBusName = "master";

} // namespace cuestack
