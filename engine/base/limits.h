#pragma once

#include <cstddef>

/// Input past one of these is refused before any work is spent on it. docs/format.md lists them.
namespace cuestack::limits {

inline constexpr std::size_t jsonFileBytes = std::size_t{64} << 20;
inline constexpr std::size_t projectBytes = std::size_t{256} << 20;
inline constexpr int jsonDepth = 64;
inline constexpr std::size_t jsonValues = 3'000'000;
inline constexpr std::size_t cues = 250'000;
inline constexpr std::size_t banks = 4096;
inline constexpr std::size_t folders = 16'384;
inline constexpr std::size_t falloffs = 1024;
inline constexpr std::size_t stacks = 1024;
inline constexpr std::size_t buses = 256;
inline constexpr std::size_t parameters = 256;
inline constexpr std::size_t labelsPerParameter = 1024;
inline constexpr std::size_t snapshots = 256;
inline constexpr std::size_t scores = 1024;
inline constexpr std::size_t stepsPerScore = 4096;
inline constexpr std::size_t cuesPerPick = 256;
inline constexpr std::size_t instruments = 1024;
inline constexpr std::size_t triggers = 50'000;
inline constexpr std::size_t conditionsPerTrigger = 16;
inline constexpr std::size_t sendsPerBus = 8;
inline constexpr std::size_t ducksPerBus = 8;
inline constexpr std::size_t clipsPerCue = 1024;
/// With the layers of layers counted.
inline constexpr std::size_t layersPerPlay = 64;
inline constexpr std::size_t partsPerCue = 1024;
/// With the parts of parts counted, and those of the cues that they name.
inline constexpr std::size_t partsPerSound = 4096;
/// How many parts and tails a path from a cue may lead through.
inline constexpr std::size_t partDepth = 16;
inline constexpr std::size_t actionsPerCue = 64;
inline constexpr std::size_t curvesPerRecord = 32;
inline constexpr std::size_t pointsPerCurve = 256;
inline constexpr std::size_t tracksPerStack = 10'000;
inline constexpr std::size_t nameBytes = 1024;
inline constexpr std::size_t packFiles = 1'000'000;
inline constexpr std::size_t packListBytes = std::size_t{128} << 20;
/// A deflated file is held whole while it is read.
inline constexpr std::size_t deflatedFileBytes = std::size_t{64} << 20;
/// Beyond `deflatedFileBytes`, a pack's files are at most this many times its size.
inline constexpr std::size_t packInflation = 100;
inline constexpr std::size_t addedPacks = 1024;

} // namespace cuestack::limits
