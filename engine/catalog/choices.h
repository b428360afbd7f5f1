#pragma once

#include <cstdint>
#include <span>

namespace cuestack {

/// One value of a setting that has a few.
struct Choice {
    const char* key = ""; ///< Fixed once released.
    const char* label = "";
};

/// The first three are for clips and for parts, `Join` is for clips, and the rest are for parts.
enum class ClipMode : std::uint8_t { Shuffle, Random, Cycle, Join, Together, Sequence, Switch, Blend, Scatter };

constexpr bool picksOne(ClipMode mode) {
    return mode <= ClipMode::Cycle;
}

constexpr bool isForPartsOnly(ClipMode mode) {
    return mode > ClipMode::Join;
}

enum class StopAt : std::uint8_t { Now, LoopEnd };

/// The line that a curve takes between two points. Only a gain can take the last two.
enum class CurveShape : std::uint8_t { Straight, Amplitude, EqualPower };

/// What moves a parameter.
enum class ParameterSource : std::uint8_t { Game, Lfo, Envelope };

enum class LfoShape : std::uint8_t { Sine, Triangle, Square, Saw, Random };
/// Only a stack can `Wait`.
enum class WhenFull : std::uint8_t { Discard, StealOldest, StealQuietest, StealLowest, Wait };
enum class Space : std::uint8_t { ThreeD, TwoD, None };
enum class CurveTarget : std::uint8_t { GainDb, Pan, PitchSt, LowpassHz };
enum class Gender : std::uint8_t { Male, Female, Neutral };
enum class StepKind : std::uint8_t { Play, Pick, Jump, Offer, Stop };
/// The point in the music that a change of score waits for.
enum class Sync : std::uint8_t { Now, Beat, Bar, End };
/// How an export holds a bank's sounds.
enum class BankEncoding : std::uint8_t { Copy, Flac, Ogg };
/// Each one's value is its semitones above C.
enum class PitchClass : std::uint8_t { C, CSharp, D, DSharp, E, F, FSharp, G, GSharp, A, ASharp, B };

// Each is in the order of its enumeration. The argument only picks the overload.
std::span<const Choice> choicesOf(ClipMode);
std::span<const Choice> choicesOf(StopAt);
std::span<const Choice> choicesOf(CurveShape);
std::span<const Choice> choicesOf(ParameterSource);
std::span<const Choice> choicesOf(LfoShape);
std::span<const Choice> choicesOf(WhenFull);
std::span<const Choice> choicesOf(Space);
std::span<const Choice> choicesOf(CurveTarget);
std::span<const Choice> choicesOf(Gender);
std::span<const Choice> choicesOf(StepKind);
std::span<const Choice> choicesOf(Sync);
std::span<const Choice> choicesOf(BankEncoding);
std::span<const Choice> choicesOf(PitchClass);

template <class Enum>
const Choice& choiceOf(Enum value) {
    return choicesOf(value)[static_cast<std::size_t>(value)];
}

} // namespace cuestack
