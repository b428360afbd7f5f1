#pragma once

#include "engine/scenario/logged_sounds.h"

#include <array>
#include <deque>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

namespace cuestack {

/// The last minute of the log, laid out by stack and time. A cue with parts is one play. A part has marks only in a
/// stack of its own, or else where it is lost.
class LaneHistory {
public:
    /// A stretch of one play's life, or a moment at which it was turned away.
    struct Mark {
        enum class Kind : std::uint8_t { Waiting, Sounding, Virtual, Paused, Dropped };

        Kind kind = Kind::Sounding;
        int slot = 0; ///< Among the stack's plays that have started.
        Decision opening;
        std::optional<Decision> closing; ///< With none it goes on, or it is a moment.
        std::string lane;                ///< Its stack, or for a part with none its sound's.
    };

    struct Lane {
        std::deque<Mark> marks; ///< By their first frame.
    };

    /// Plays of one file that started together, and so added up.
    struct Thump {
        std::string stack;
        std::string file;
        int plays = 0;

        bool operator==(const Thump&) const = default;
    };

    /// Further plays share the last slot.
    static constexpr int mostSlots = 16;
    static constexpr Frames keptFrames = 60 * outputRateHz;

    /// The catalog tells which of the plays are loops.
    void add(std::span<const Decision> decisions, const Catalog& catalog = {});

    /// By the stack's name, which is empty for the plays of none.
    const std::map<std::string, Lane>& lanes() const { return lanes_; }
    /// What a mark's play and its parts chose and did while it lasted, oldest first.
    std::vector<Decision> asidesOf(const Mark& mark) const;
    bool isBusy() const { return !open_.empty(); }
    Frames lastFrame() const { return lastFrame_; }
    /// The latest.
    const std::optional<Thump>& thump() const { return thump_; }
    void forgetThump() { thump_.reset(); }
    /// Forgets all but the plays that go on.
    void clearPast();

private:
    struct OpenMark {
        Mark mark;
        Mark::Kind kindBeforePause = Mark::Kind::Sounding;
    };
    struct Burst {
        Frames frame = 0;
        int plays = 0;
    };

    void add(const Decision& decision);
    void addLostPart(const Decision& decision);
    std::string laneOf(const Decision& decision) const;
    void noteStart(const Decision& decision);
    bool canThump(const Decision& start);
    Mark* markOf(const Decision& opening);
    void forgetBefore(Frames frame, std::size_t mostMarks);

    std::map<std::string, Lane> lanes_;
    std::unordered_map<std::uint64_t, OpenMark> open_;
    std::map<std::string, std::array<int, mostSlots>> slotUse_;
    std::map<std::pair<std::string, std::string>, Burst> bursts_;
    std::map<SoundKey, std::string> stackOfSound_;
    std::deque<Decision> asides_;
    LoggedSounds sounds_;
    std::optional<Thump> thump_;
    Frames lastFrame_ = 0;
};

} // namespace cuestack
