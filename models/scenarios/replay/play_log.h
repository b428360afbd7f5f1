#pragma once

#include "engine/playback/api/decision.h"

#include <map>
#include <set>
#include <span>
#include <unordered_set>

namespace cuestack {

/// Names a play in any replay of its scenario. Its number would not: a changed setting renumbers the engine's own
/// plays.
struct PlayKey {
    /// A part or a layer, among all that came with the play that was asked for.
    struct Below {
        std::string cue;
        std::optional<CuePart> part;
        std::size_t rank = 0; ///< Among those that fit, such as a scatter's shots.

        bool fits(const Decision& decision) const {
            return decision.layerOf != 0 && decision.cue == cue && decision.partOf == part;
        }
    };

    // Of the play that was asked for.
    Frames frame = 0;
    std::string cue;
    std::string emitter;
    std::size_t rank = 0; ///< Among the plays that agree in those three.

    std::optional<Below> below;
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
    /// For a part or a layer that only shared another play's fate, that play's decision. Otherwise the same one.
    const Decision* causeOf(const Decision* logged) const;
    /// For a decision in this log, which must have been given all of that frame.
    PlayKey keyOf(const Decision& logged) const;

private:
    void forgetOld();

    std::vector<Decision> decisions_;
    /// By the play that was asked for, while that is kept. Each `rank` is how many that fit it were forgotten.
    std::map<std::uint64_t, std::vector<PlayKey::Below>> forgotten_;
    std::size_t forgetsAt_ = 0;
};

/// A drop, a steal, a missing sound or a loop that turned virtual for want of a voice.
bool isLoss(const Decision& decision);
/// A part's loss that leaves its sound poorer than it was meant to be: not by chance, and not with its parent.
bool isLossToSound(const Decision& decision);
/// A loss or a wait.
bool isSetback(const Decision& decision);
/// A choice, an action or the start of a slow stop. None changes whether its play waits, sounds or is over.
bool isAside(const Decision& decision);
/// A part's line that tells nothing new: it ended, waited for its delay, or shared its sound's fate.
bool isRoutine(const Decision& decision);
/// It sounds through its parts.
bool startsWithoutVoice(const Decision& decision);

} // namespace cuestack
