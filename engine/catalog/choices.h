#pragma once

#include <cstdint>
#include <span>

namespace cuestack {

/// One value of a setting that has a few.
struct Choice {
    const char* key = ""; ///< Fixed once released.
    const char* label = "";
};

enum class ClipMode : std::uint8_t { Shuffle, Random, Cycle, Join };
/// Only a stack can `Wait`.
enum class WhenFull : std::uint8_t { Discard, StealOldest, StealQuietest, StealLowest, Wait };
enum class Space : std::uint8_t { ThreeD, TwoD, None };
enum class CurveTarget : std::uint8_t { GainDb, Pan, PitchSt, LowpassHz };

// Each is in the order of its enumeration. The argument only picks the overload.
std::span<const Choice> choicesOf(ClipMode);
std::span<const Choice> choicesOf(WhenFull);
std::span<const Choice> choicesOf(Space);
std::span<const Choice> choicesOf(CurveTarget);

template <class Enum>
const Choice& choiceOf(Enum value) {
    return choicesOf(value)[static_cast<std::size_t>(value)];
}

} // namespace cuestack
