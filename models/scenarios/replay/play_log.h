#pragma once

#include "engine/playback/api/decision.h"

#include <set>
#include <span>
#include <unordered_set>

namespace cuestack {

/// Names a play in any replay of its scenario. Its number would not: a changed setting renumbers the engine's own
/// plays.
struct PlayKey {
    // Of the play that was asked for.
    Frames frame = 0;
    std::string cue;
    std::string emitter;
    std::size_t rank = 0; ///< Among the plays that agree in those three.

    std::uint64_t layer = 0; ///< How far its number is past that play's.
};

/// Gathers, from a log in order, the plays that agree with a key in its frame, cue and emitter.
class AlikePlays {
public:
    explicit AlikePlays(PlayKey key) : key_(std::move(key)) {}

    void add(const Decision& decision);
    /// A play's rank is its place among these.
    const std::set<std::uint64_t>& numbers() const { return alike_; }

private:
    PlayKey key_;
    std::unordered_set<std::uint64_t> older_;
    std::set<std::uint64_t> alike_;
};

/// The recent decisions of one engine, and all those of the plays that are still open.
class PlayLog {
public:
    void add(const Decision& decision);

    std::span<const Decision> decisions() const { return decisions_; }
    /// Null once it has been forgotten.
    const Decision* find(const Decision& decision) const;
    /// For a layer that only shared another play's fate, that play's decision. Otherwise the same one.
    const Decision* causeOf(const Decision* logged) const;
    /// For a decision in this log, which must have been given all of that frame.
    PlayKey keyOf(const Decision& logged) const;

private:
    void forgetOld();

    std::vector<Decision> decisions_;
    std::size_t forgetsAt_ = 0;
};

/// A drop, a steal, a missing sound or a loop that turned virtual.
bool isLoss(const Decision& decision);
/// A loss or a wait.
bool isSetback(const Decision& decision);

} // namespace cuestack
