#pragma once

#include "engine/playback/mixer/play_instance.h"

#include <functional>

namespace cuestack::playback {

enum class Phase : std::uint8_t {
    Closed,
    AwaitsParent, ///< It meets its own limits when the play above it lets it go.
    Held,         ///< It was let go for a later time, as a note or after a gap.
    AwaitsTurn,
    Delayed,
    Loading,
    AwaitsOutput,
    AwaitsVoice,
    Sounding, ///< It holds a voice, even while it is paused.
    Virtual,
    Spent,   ///< Its clip is over, and on this frame it closes or goes on to its tail.
    Leading, ///< It has no sound of its own, or none left, and lasts as long as what is below it.
};

/// How far a play has got since a stop that lets it sound on. `Fade` is a sequence that plays on under its fade,
/// or a layer that starts there.
enum class Ending : std::uint8_t { None, Pass, Tail, Fade };

/// A logical voice: a play that was admitted and has not closed.
struct PlayState {
    /// All that starts afresh with each play.
    struct Course {
        Phase phase = Phase::Closed;
        Reason waitsFor = Reason::None;    ///< As last logged.
        Reason silencedFor = Reason::None; ///< Why its emitter keeps it silent.
        Reason refusal = Reason::None;     ///< Why it must not start, now that the output is back.
        // How it will be logged, once a stop that lets it sound on is over.
        Event stopEvent = Event::Stop;
        Reason stopReason = Reason::None;
        std::uint64_t stoppedBy = 0;
        Ending ending = Ending::None;
        bool isUnderWay = false; ///< Heard or not.
        bool hasSounded = false;
        bool isVictim = false;
        bool ignoresOutage = false;
        bool isForeseen =
            false; ///< Only its sound is being made ready. It may never play, and the log has nothing of it.
        bool holdsParent = false; ///< The play above it lasts as long as it does.
        bool opensRound = false;  ///< The first part of a sequence that goes round again.
        bool isGrown = false;
        bool isSeeking = false; ///< It was under way, and has yet to start again from another place.
        bool isBusy = false;    ///< Its children are being closed one by one, and it is looked at afterwards.
        std::optional<Frames> pausedAt;
        std::uint64_t arrival = 0; ///< Counts plays in the order added, which their numbers need not follow.
        std::uint64_t levelRevision = 0;
        std::uint64_t lastStop = 0;
        float level = 0;
        std::uint32_t index = 0; ///< Among its parent's parts.
        Frames dueAt = 0;        ///< The end of its delay or of its wait for the output, or when it must next lead.
        Frames unheardSince = 0; ///< The start of its wait for the output.
        Frames expiresAt = never;
        Frames crossInFrames = 0;
        Frames bridgedUntil = 0; ///< The seam at its end, once that is seen to.
        Seam seam;               ///< That it expects to start at.
        Envelope::Outer fades;
        std::uint32_t seeks = 0;
        std::optional<std::size_t> keptPart; ///< The one that it had picked before a seek.
        double lengthMs = 0;
        std::uint64_t lengthRevision = 0; ///< Of the spec that a status last found its length in.
    };

    /// Where a play of parts has got among them.
    struct Lead {
        std::uint64_t foreseen = 0;      ///< How many parts it has chosen so far.
        std::size_t next = 0;            ///< A sequence's next part to choose.
        std::optional<std::size_t> part; ///< The one that it let go last.
        Frames startedAt = 0;
        Frames turnAt = 0;       ///< A scatter's next shot, or the start of a sequence's round.
        Frames crossedInAt = 0;  ///< When the part that plays is at its full level.
        Frames passedFrames = 0; ///< Taken by the parts that a late start has passed over.
        // Its own time, which runs at the speed of its pitch.
        double placeMs = 0;
        Frames placedAt = 0;
        double msPerFrame = 0;
        double addedSt = 0; ///< To its cue's pitch, as it started.
        int emptyRounds = 0;
        bool isFadingOut = false;

        double placeMsAt(Frames frame) const noexcept {
            return placeMs + static_cast<double>(frame - placedAt) * msPerFrame;
        }
    };

    PlayState() = default;
    PlayState(const PlayState&) = delete;
    PlayState& operator=(const PlayState&) = delete;

    const AddPlay& request() const noexcept { return instance.request(); }
    const Marks& marks() const noexcept { return request().marks; }
    StackState* stack() const noexcept { return marks().stack; }
    bool isIn(Phase phase) const noexcept { return course.phase == phase; }
    /// What keeps its time, if its clip is under way.
    const Voice* timekeeper() const noexcept { return voice ? voice : isIn(Phase::Virtual) ? &playhead : nullptr; }
    /// Most important first, and oldest of equals.
    QueueKey byImportance() const noexcept { return {request().priority, course.arrival}; }
    /// Least important first, and oldest of equals.
    QueueKey byWeakness() const noexcept { return {-std::int64_t{request().priority}, course.arrival}; }

    /// By computed gain, with its buses.
    float loudness(const World& world) noexcept {
        if (std::exchange(course.levelRevision, world.revision) != world.revision) {
            if (!timekeeper()) instance.followCue();
            course.level = instance.level(world);
        }
        return course.level * instance.bus()->levelToOutput();
    }

    /// Calls `visit(PlayState&)` for each play directly below it. The visit may close that one.
    template <class Visit>
    void forEachChild(const Visit& visit) const {
        for (PlayState *child = firstChild, *after = nullptr; child && !child->isIn(Phase::Closed); child = after) {
            after = child->nextSibling;
            visit(*child);
        }
    }
    /// Calls `visit(PlayState&)` for it and for all below it. It must close none.
    template <class Visit>
    void forEachWithin(const Visit& visit) {
        visit(*this);
        forEachChild([&](PlayState& child) { child.forEachWithin(visit); });
    }
    /// Null when none passes.
    template <class Test>
    PlayState* findChild(const Test& test) const {
        PlayState* child = firstChild;
        while (child && !test(*child)) child = child->nextSibling;
        return child;
    }
    bool isNextPart() const noexcept { return course.isForeseen && request().role == Role::Part; }
    /// The first that it has chosen and not yet let go.
    PlayState* nextPart() const noexcept { return findChild(std::mem_fn(&PlayState::isNextPart)); }
    PlayState* tail() const noexcept {
        return findChild([](const PlayState& child) { return child.request().role == Role::Tail; });
    }
    /// Calls `visit(PlayState&)` for the parts that will start with it.
    template <class Visit>
    void forEachOpeningPart(const Visit& visit) const {
        if (PlayState* chosen = nextPart()) return visit(*chosen);
        forEachChild([&](PlayState& child) {
            if (child.request().role == Role::Part) visit(child);
        });
    }
    /// Whether it or a play above it passes.
    template <class Test>
    bool liesIn(const Test& test) const {
        return test(*this) || (parent && parent->liesIn(test));
    }
    /// Whether it keeps its parent going now.
    bool isActive() const noexcept { return course.holdsParent && !course.isForeseen; }
    bool hasFadedBy(Frames frame) const noexcept {
        return course.ending == Ending::Fade && course.fades.end() <= frame;
    }
    bool isHidden() const noexcept {
        return liesIn([](const PlayState& play) { return play.course.isForeseen; });
    }

    Course course;
    Voice* voice = nullptr;
    // The tree. When a play closes, those below it take its place.
    PlayState* parent = nullptr;
    PlayState* firstChild = nullptr;
    PlayState* lastChild = nullptr;
    PlayState* previousSibling = nullptr;
    PlayState* nextSibling = nullptr;
    PlayInstance instance;
    Lead lead;
    Voice playhead;       ///< Keeps time while it is virtual.
    MediaLease nextMedia; ///< What has replaced its stream's file, while that loads.

    QueueNode<PlayState> amongAll{this};
    QueueNode<PlayState> ofRoot{this};
    QueueNode<PlayState> ofOwner{this};
    QueueNode<PlayState> ofEmitter{this};
    QueueNode<PlayState> ofCue{this};
    QueueNode<PlayState> inStack{this};
    QueueNode<PlayState> inLine{this}; ///< For its turn, its media or a voice. Once it sounds, to be stolen.
    QueueNode<PlayState> onClock{this};
    QueueNode<PlayState> amongNewcomers{this};
    QueueNode<PlayState> amongFollowers{this};
    QueueNode<PlayState> amongReloading{this};
};

} // namespace cuestack::playback
