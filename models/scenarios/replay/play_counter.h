#pragma once

#include "engine/scenario/logged_sounds.h"

#include <bitset>
#include <functional>
#include <map>
#include <unordered_set>

namespace cuestack {

/// Takes a cue with parts for one play. A loss of its parts is the play's, and counts once however many share it.
class PlayCounter {
public:
    /// It needs every line of the plays that it counts. True when a line that `isWanted` is one more to count.
    bool add(const Decision& decision, bool isWhole, bool isWanted = true);

private:
    struct Losses {
        std::bitset<64> ofWhole; ///< By event.
        std::bitset<64> ofParts;
    };

    std::map<SoundKey, Losses> losses_;
    std::vector<SoundKey> closed_; ///< On this frame, which their parts may have more to say about.
    Frames frame_ = 0;
};

/// What became of a log's plays.
class PlayTally {
public:
    explicit PlayTally(const Catalog& catalog) : sounds_(catalog) {}

    /// True when it counts the line.
    bool add(const Decision& decision);
    int count(Event event) const { return counts_.contains(event) ? counts_.at(event) : 0; }

private:
    LoggedSounds sounds_;
    PlayCounter counter_;
    std::map<Event, int> counts_;
};

/// Counts the plays that hold a voice, from the log. What starts and is stolen within one frame never counts.
class VoiceCounter {
public:
    /// It is told of each stretch, and how many voices sounded throughout.
    explicit VoiceCounter(std::function<void(FrameRange, int)> onStretch) : onStretch_(std::move(onStretch)) {}

    void add(const Decision& decision);
    void advanceTo(Frames frame);

private:
    std::function<void(FrameRange, int)> onStretch_;
    std::unordered_set<std::uint64_t> sounding_;
    std::unordered_set<std::uint64_t> voiceless_; ///< They sound through their parts.
    Frames frame_ = 0;
};

} // namespace cuestack
