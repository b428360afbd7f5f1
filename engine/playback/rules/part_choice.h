#pragma once

#include "engine/playback/mixer/play_instance.h"

/// Which parts a play takes, and why. The play's spec has at least one part.
namespace cuestack::playback {

struct Chosen {
    PartChoice choice;
    Reason reason = Reason::Drawn;
};

Chosen caseOfSwitch(const PlayInstance& instance, const World& world) noexcept;
/// The parts on either side of the value, or the one that is heard alone.
Chosen partsOfBlend(const PlayInstance& instance, const World& world) noexcept;
/// For a cue that picks one, as it would a clip.
std::size_t pickedPart(const PlayInstance& instance) noexcept;

/// Those that it would start with, for a cue whose parts are not fixed.
std::array<std::optional<std::size_t>, 2> openingParts(const PlayInstance& instance, const World& world) noexcept;

// A scatter's shots count from 0.
std::size_t partOfShot(const PlayInstance& instance, std::uint64_t shot, std::optional<std::size_t> before) noexcept;
/// From its centre. Nothing for a scatter with no radius.
std::optional<Position> placeOfShot(const PlayInstance& instance, std::uint64_t shot) noexcept;
Frames framesAfterShot(const PlayInstance& instance, std::uint64_t shot) noexcept;

} // namespace cuestack::playback
