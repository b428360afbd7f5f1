#pragma once

#include "engine/playback/mixer/voice_pool.h"
#include "engine/playback/rules/admission.h"
#include "engine/playback/rules/backlog.h"
#include "engine/playback/rules/report_sink.h"
#include "engine/playback/shared/stack_state.h"

namespace cuestack::playback {

/// Decides, on the audio clock, which plays are admitted, start and close, and reports each decision.
/// A frame is `beginFrame`, its commands, then `settleFrame`; frames on which nothing happens are left out, and one is
/// run again when `nextFrame` names it.
class Director {
public:
    Director(ReportSink& reports, VoicePool& voices, const VoiceLimits& limits, bool waitsForMedia = false);

    /// Plays end, and waits expire.
    void beginFrame(Frames now) noexcept;
    /// Plays follow what changed, virtual loops return, then stacks start plays.
    void settleFrame() noexcept;
    /// Nothing happens by itself before this frame.
    Frames nextFrame() const noexcept;

    void apply(AddPlay&& request) noexcept { add(std::move(request), Reason::None); }
    void apply(const StopPlays& stop) noexcept;
    void apply(const UpdatePlay& update) noexcept;
    void apply(const UpdateListener& update) noexcept;
    void apply(const UpdateParameter& update) noexcept;
    void apply(const UpdateCue& update) noexcept;
    static void apply(const UpdateOverrides& update) noexcept { *update.target = update.overrides; }
    void apply(const UpdateStack& update) noexcept;
    void apply(const UpdatePlaylist& update) noexcept;
    void apply(const UpdateBus& update) noexcept { voices_.apply(update, now_); }
    void apply(const PauseBus& pause) noexcept;
    void apply(const RouteBuses& tree) noexcept;
    void apply(const SwitchSnapshot& change) noexcept { voices_.apply(change, now_); }
    /// While it is lost, one-shots wait to start.
    void setOutputLost(bool isLost) noexcept;

    // For emitters.
    const ListenerState& listenerState() const noexcept { return listenerState_; }
    bool hasRoomFor(const AddPlay& request) const noexcept { return admission_.hasRoomFor(request); }
    bool holdsPlayOf(Tag emitter) const noexcept;
    /// Adds a play that no command numbered. With a `silencedFor` it is added silent, or dropped if it does not loop.
    /// Returns why it was refused, or `None`.
    Reason addOwn(const AddPlay& request, Reason silencedFor = Reason::None) noexcept;
    /// Moves the emitter's plays to where it now is.
    void restate(const AddPlay& request) noexcept;
    /// Silences the emitter's plays for this reason, or with `None` lets its loops return.
    void silence(Tag emitter, Reason reason) noexcept;

    // For scores: director_scores.cpp. A track is a play with its layers, given by their first and last numbers.
    struct TrackState {
        bool isOpen = false;
        bool isPaused = false;
        std::optional<ClipPlace> place; ///< Of the part that keeps its time, once one has started.
        std::uint64_t keeper = 0;       ///< That part's number.
        Frames endFrame = never;
    };
    std::uint64_t nextOwnNumber() const noexcept { return nextOwnNumber_; }
    TrackState stateOfTrack(std::uint64_t first, std::uint64_t last) const noexcept;
    /// For a track that is left to ring out, so that a layer which has yet to start does not loop for ever.
    void endLoopsOfTrack(std::uint64_t first, std::uint64_t last) noexcept;
    // These two take in the earlier tracks that still ring.
    /// Fades them out under a newcomer, or with no crossfade ramps them out.
    void replaceTracks(Reason reason, Frames crossfadeFrames) noexcept;
    void stopTracks(std::optional<Frames> fade) noexcept;

    /// Fills in the plays and stacks, as of the status's frame.
    void describe(EngineStatus& status) noexcept;
    /// The numbers of all the plays, rising.
    void listPlays(std::vector<std::uint64_t>& numbers) const noexcept;

private:
    struct Theft {
        Reason reason = Reason::None;
        std::uint64_t by = 0;
        Frames crossfadeFrames = 0;
    };

    // From a request to its start, and its close: director.cpp.
    Reason add(AddPlay&& request, Reason silencedFor) noexcept;
    Reason screen(PlayInstance& instance, Reason silencedFor) noexcept;
    static Event eventOfRefusal(Reason reason) noexcept;
    /// A request that was made ahead of time plays the cue as it is now.
    static AddPlay renewed(AddPlay request) noexcept;
    void enter(PlayState& play) noexcept;
    void giveTurn(PlayState& play) noexcept;
    void tryToStart(PlayState& play) noexcept;
    /// For a play that will soon start.
    void prefetch(PlayState& play) const noexcept;
    bool isInSequence(const PlayState& play) const noexcept;
    bool awaitsOutput(PlayState& play) noexcept;
    void wait(PlayState& play, Phase phase, Reason reason) noexcept;
    void schedule(PlayState& play) noexcept;
    void wake(PlayState& play) noexcept;
    void close(PlayState& play, Event event, Reason reason, std::uint64_t by = 0) noexcept;
    void report(const PlayInstance& instance, Event event, Reason reason = Reason::None, std::uint64_t by = 0) noexcept;
    /// A paused play's own time stands still.
    Frames clockOf(const PlayState& play) const noexcept { return play.course.pausedAt.value_or(now_); }

    // What a play brings with it: director_layers.cpp.
    void enrolLayers(const AddPlay& root, std::optional<Event> rootEnding, Reason silencedFor) noexcept;
    void releaseLayers(std::uint64_t number, std::uint64_t lastDescendant, Frames crossInFrames) noexcept;
    void holdNote(PlayState& note) noexcept;
    void releaseNextNote(std::uint64_t closed) noexcept;
    void admitReleasedLayers() noexcept;
    void leadLayers(PlayState& play) noexcept;
    void endLeadersWithNoLayers(std::uint64_t first, std::uint64_t last) noexcept;
    void crossOutLayers(const PlayState& play, Frames frames) noexcept;

    // Who has a voice: director_voices.cpp.
    bool claimVoice(const PlayState& play) noexcept;
    void startPlayhead(PlayState& play, const Tuning& tuning) noexcept;
    void sound(PlayState& play) noexcept;
    void turnVirtual(PlayState& play, Reason reason, std::uint64_t by) noexcept;
    void loseVoice(PlayState& play, Reason reason, std::uint64_t by) noexcept;
    void rampOutStolen(PlayState& play, Frames crossfadeFrames) noexcept;
    void steal(PlayState& play, Theft theft) noexcept;
    void handOutVoices() noexcept;
    void retune(PlayState& play) noexcept;

    // When a stream's file changes: director_streams.cpp.
    void followStreams() noexcept;
    void watchForReload(PlayState& play) noexcept;
    /// False while the new file is still loading.
    bool tryToReload(PlayState& play) noexcept;

    // Whose turn it is: director_stacks.cpp.
    void markDirty(StackState& stack) noexcept;
    void runStack(StackState& stack) noexcept;
    bool cutIn(StackState& stack, PlayState& next) noexcept;
    bool crossfadeInto(StackState& stack, PlayState& next) noexcept;
    bool hasReached(PlayState& holder, Frames frame) noexcept;
    bool beginNextRound(StackState& stack) noexcept;
    void endPlaylists(const Filter& filter) noexcept;

    // What commands do to plays under way: director_changes.cpp.
    void stopPlay(PlayState& play, const StopPlays& stop) noexcept;
    void setPaused(PlayState& play, bool paused) noexcept;
    void followPriority(PlayState& play) noexcept;
    void followChanges() noexcept;

    ReportSink& reports_;
    VoicePool& voices_;
    Frames now_ = 0;
    Frames outageWaitFrames_;
    bool waitsForMedia_;
    bool isOutputLost_ = false;
    ListenerState listenerState_;
    PlayPool plays_;
    Admission admission_;
    Backlog backlog_;
    std::vector<PlayState*> chosen_; ///< Scratch, with room for every play.

    // A play is in one of these, or waits in its stack, or is in none.
    PlayQueue released_;  ///< Layers whose parent has started.
    PlayQueue due_;       ///< Their delay ends on this frame.
    PlayQueue loading_;   ///< They have had their turn, and wait for their media.
    PlayQueue unheard_;   ///< They wait for the output to return.
    PlayQueue voiceless_; ///< Most important first, and loops before one-shots.
    PlayQueue voiced_;    ///< Least important first.

    PlayQueue clock_;          ///< By the frame on which each must be woken.
    PlayQueue newcomers_;      ///< Added to a stack on this frame, and yet to have their turn.
    PlayQueue pitchFollowers_; ///< Virtual, and with a speed that follows a parameter.
    PlayQueue reloading_;      ///< Under way in a stream whose file has been replaced.
    Queue<StackState> busy_;
    Queue<StackState> dirtyStacks_;
    Queue<StackState> started_;
    int virtualPlays_ = 0;
    int pausedPlays_ = 0;
    std::uint64_t dirtyMarks_ = 0;
    std::uint64_t nextOwnNumber_ = firstOwnPlayNumber;

    std::uint64_t followedRevision_ = 0;
    bool mustFollowAll_ = false; ///< The change may reach any play, not only the ones that sound or have pitch curves.
};

} // namespace cuestack::playback
