#pragma once

#include "engine/catalog/ids.h"
#include "engine/mix/frames.h"

#include <compare>
#include <optional>
#include <string>

namespace cuestack {

/// Names one play of one engine. Numbers are never reused, so a stale or foreign handle finds nothing.
struct PlayHandle {
    std::uint32_t engine = 0;
    std::uint64_t number = 0; ///< The log's `play`, counted from 1.

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 that an ordering is compared with for a pointer.
    auto operator<=>(const PlayHandle&) const = default;
};

/// The frame a command lands on. With none, or one already rendered, it lands as soon as it can.
using When = std::optional<Frames>;

struct Play {
    std::string cue;
    // These replace the cue's own.
    std::optional<std::string> stack;
    std::optional<bool> async;
    std::optional<int> priority;
    std::optional<bool> loop;
    // These add to it.
    double gainDb = 0;
    double pan = 0;
    double pitchSt = 0;
};

/// The editor's play: this very cue, whatever banks are open and whatever its stack holds.
struct Preview {
    CueId cue{};
    std::optional<std::size_t> clip; ///< Instead of the shuffle's choice.
    std::optional<Frames> fromFrame; ///< In the clip's own frames.
    std::optional<bool> loop;
};

struct Stop {
    std::optional<PlayHandle> play; ///< With none, everything.
    std::optional<double> fadeMs;   ///< With none, the cue's fade-out.
};

/// Replaces a cue's own settings for later plays.
struct SetCue {
    std::string cue;
    std::optional<double> gainDb;
    std::optional<double> pan;
    std::optional<bool> loop;
};

struct SetBus {
    std::string bus;
    std::optional<double> gainDb;
    std::optional<bool> mute;
};

} // namespace cuestack
