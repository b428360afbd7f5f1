#pragma once

#include "engine/playback/mixer/voice_pool.h"
#include "engine/playback/rules/admission.h"
#include "engine/playback/rules/outage.h"
#include "engine/playback/rules/part_sequencer.h"
#include "engine/playback/rules/play_changes.h"
#include "engine/playback/rules/play_stops.h"
#include "engine/playback/rules/play_tree.h"
#include "engine/playback/rules/report_sink.h"
#include "engine/playback/rules/seams.h"
#include "engine/playback/rules/stack_turns.h"
#include "engine/playback/rules/stream_reloader.h"
#include "engine/playback/rules/voice_keeper.h"

namespace cuestack::playback {

/// Takes each play from its request to its start and its close, on the audio clock, and reports each decision.
/// A frame is `beginFrame`, its commands, then `settleFrame`; frames on which nothing happens are left out, and one is
/// run again when `nextFrame` names it.
///
/// Each of its members owns one kind of state, and reaches the others through it.
class Director {
public:
    Director(ReportSink& reports, VoicePool& voicePool, const VoiceLimits& limits, bool blocksOnMedia = false);

    /// Plays end, and waits expire.
    void beginFrame(Frames frame) noexcept;
    /// Plays follow what changed, virtual loops return, then stacks start plays.
    void settleFrame() noexcept;
    /// Nothing happens by itself before this frame.
    Frames nextFrame() const noexcept;

    void apply(AddPlay&& request) noexcept { add(std::move(request), Reason::None); }
    void apply(const StopPlays& stop) noexcept { stops.apply(stop); }
    void apply(const UpdateStack& update) noexcept { stacks.apply(update); }
    void apply(const UpdatePlaylist& update) noexcept { stacks.apply(update); }
    void apply(const SwitchSnapshot& change) noexcept { mixer.apply(change, now()); }
    template <class Change>
    void apply(const Change& change) noexcept {
        changes.apply(change);
    }

    /// Adds a play that no command numbered, of its cue as it is now. With a `silencedFor` it is added silent, or
    /// dropped if it does not loop. Returns why it was refused, or `None`.
    Reason addOwn(const AddPlay& request, Reason silencedFor = Reason::None) noexcept;
    std::uint64_t nextOwnNumber() const noexcept { return nextOwnNumber_; }
    /// Gives a request the next of those numbers, and keeps the following ones for the plays that come with it.
    std::uint64_t takeOwnNumbers(const AddPlay& request) noexcept {
        return std::exchange(nextOwnNumber_, nextOwnNumber_ + 1 + request.fixedPlays());
    }

    /// Fills in the plays and stacks, as of the status's frame.
    void describe(EngineStatus& status) const noexcept;
    /// The numbers of all the plays, rising.
    void listPlays(std::vector<std::uint64_t>& numbers) const noexcept;

    // The steps of a play's life.

    Frames now() const noexcept { return world.now; }
    /// A paused play's own time stands still.
    Frames clockOf(const PlayState& play) const noexcept { return play.course.pausedAt.value_or(now()); }
    /// Lets a play that awaits its parent meet its limits, on this frame or so many later.
    void release(PlayState& play, Frames holdFrames = 0) noexcept;
    /// Kept apart from their release, so that no play is stolen while it is being started.
    void admitReleased() noexcept;
    void giveTurn(PlayState& play) noexcept;
    void tryToStart(PlayState& play) noexcept;
    /// It tries to start later on this frame, in its turn.
    void makeDue(PlayState& play) noexcept { play.inLine.join(due_, play.byImportance()); }
    void wait(PlayState& play, Phase phase, Reason reason) noexcept;
    /// Puts the play in the line and on the clock that its phase asks for.
    void schedule(PlayState& play) noexcept;
    void wake(PlayState& play) noexcept;
    /// Its time stands still from here, if it or its bus is paused.
    void pauseIfAsked(PlayState& play) noexcept;
    /// Gives up its places under every limit. Its voice, if it had one, has been freed or sent to ramp out.
    void vacate(PlayState& play) noexcept;
    /// The same, for good. What is below it is dropped with it, goes on after a `Missing`, and else is left as it is.
    void close(PlayState& play, Event event, Reason reason, std::uint64_t by = 0) noexcept;
    /// The same, but `closeChild(PlayState&)` decides for each play below it that the log knows.
    template <class CloseChild>
    void closeWith(PlayState& play, Report&& last, const CloseChild& closeChild) noexcept {
        report(std::move(last));
        vacate(play);
        PlayPool::strike(play);
        play.forEachChild([&](PlayState& child) { child.course.isForeseen ? tree.discard(child) : closeChild(child); });
        tree.remove(play);
    }

    Report reportOf(const PlayInstance& instance, Event event, Reason reason = Reason::None,
                    std::uint64_t by = 0) const noexcept;
    void report(Report&& line) noexcept { reports_.take(std::move(line)); }
    void report(const PlayInstance& instance, Event event, Reason reason = Reason::None,
                std::uint64_t by = 0) noexcept {
        report(reportOf(instance, event, reason, by));
    }

    const bool waitsForMedia;
    World world;
    VoicePool& mixer;
    PlayPool plays;
    Admission admission;
    PlayTree tree{*this};
    PartSequencer parts{*this};
    Seams seams{*this};
    StackTurns stacks{*this};
    VoiceKeeper voices;
    StreamReloader streams;
    PlayStops stops{*this};
    PlayChanges changes;
    Outage outage;

private:
    Reason add(AddPlay&& request, Reason silencedFor) noexcept;
    Reason screen(PlayInstance& instance, const PlayState* parent, Reason silencedFor) noexcept;
    void enter(PlayState& play) noexcept;
    bool startClip(PlayState& play) noexcept;
    bool isReady(PlayState& play) noexcept;
    static PlayTime timeOf(PlayState& play, Frames frame) noexcept;

    ReportSink& reports_;
    std::vector<PlayState*> ended_; ///< Scratch, with room for every play.
    PlayQueue released_;            ///< Their parent has let them go.
    PlayQueue due_;                 ///< Their wait ends on this frame.
    PlayQueue loading_;             ///< They have had their turn, and wait for their media or for that of those below.
    PlayQueue clock_;               ///< By the frame on which each must be woken.
    std::uint64_t nextOwnNumber_ = firstOwnPlayNumber;
};

} // namespace cuestack::playback
