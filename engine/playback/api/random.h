#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cuestack::playback {

/// FNV-1a, of 64 bits.
std::uint64_t hashOfName(std::string_view name) noexcept;

/// SplitMix64, read by index instead of in sequence, so that no draw depends on which others were made.
/// The same on every machine. docs/playback.md defines it, and scenarios depend on it never changing.
class Random {
public:
    /// What a branch of a name's generator is for.
    enum Use : std::uint8_t {
        Shuffle,
        Gain,
        Pitch,
        Spread,
        Weighted,
        StandIn,
        StartJitter,
        Interval,
        ScoreSteps,
        ScoreStart,
        Place,
        Pan,
        Delay,
        Start,
        Chance,
        Shots,
        Modulator
    };

    Random() = default;
    explicit Random(std::uint64_t state) noexcept : state_(state) {}
    Random(std::uint64_t seed, std::string_view name) noexcept;

    std::uint64_t bits(std::uint64_t index) const noexcept;
    /// A generator of its own, seeded with one of this one's draws.
    Random branch(std::uint64_t index) const noexcept { return Random(bits(index)); }
    std::uint64_t below(std::uint64_t bound, std::uint64_t index) const noexcept { return bits(index) % bound; }
    /// From -1, up to but not including 1.
    double signedUnit(std::uint64_t index) const noexcept;
    /// From 0, up to but not including 1.
    double share(std::uint64_t index) const noexcept { return (signedUnit(index) + 1) / 2; }

private:
    std::uint64_t state_ = 0;
};

} // namespace cuestack::playback
