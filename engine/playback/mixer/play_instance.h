#pragma once

#include "engine/playback/mixer/voice.h"
#include "engine/playback/shared/tween.h"

namespace cuestack::playback {

/// A request with its chances drawn: which clip or part, and how it sounds.
class PlayInstance {
public:
    PlayInstance() = default;
    /// Counts the request, whatever becomes of it, so that a limit never re-rolls the plays after it.
    explicit PlayInstance(AddPlay&& request) noexcept;
    /// One below another. A part adds its parent's draws to its own.
    PlayInstance(AddPlay&& request, const PlayInstance& parent) noexcept;
    /// What the cue's next request will get, with nothing counted: for fetching its sound ahead of time.
    static PlayInstance foreseen(const AddPlay& request) noexcept;

    const AddPlay& request() const noexcept { return request_; }
    /// Why it can never sound, as far as is known now.
    Reason fault() const noexcept;
    bool losesChance() const noexcept;
    /// False for a cue of parts, layers or actions alone. The calls from `fetch` on need a clip, and no fault.
    bool hasClip() const noexcept { return !request_.spec->media.empty(); }
    /// The latest revision of its cue that it has followed.
    const CueSpec& spec() const noexcept { return *settings_; }
    const CueSpecPtr& sharedSpec() const noexcept { return settings_; }
    const Cue& cue() const noexcept { return settings_->cue; }
    /// For a scatter's shot, from the scatter's centre.
    const std::optional<Position>& offset() const noexcept { return passed_.offset; }
    BusState* bus() const noexcept { return settings_->bus; }
    Frames wholeDelayFrames() const noexcept;
    /// Has a part start this long after it would have, since the play above it starts part of the way in.
    void startInto(Frames frames) noexcept { passed_.startFrames = frames; }
    /// What that leaves of its delay, at the time scale.
    Frames delayFrames() const noexcept {
        return scaled(std::max<Frames>(wholeDelayFrames() - passed_.startFrames, 0));
    }
    /// How long a wait of its own takes at its bus's time scale.
    Frames scaled(Frames frames) const noexcept;
    /// How far in a play of parts starts.
    Frames startFrames() const noexcept;
    /// The same in its own time.
    double startMs() const noexcept;
    /// How far in its layers start, which take no share of its random start.
    Frames askedStartFrames() const noexcept;
    /// Whether a seek has it go on from within its sound, so that it has had its fade-in and sent its actions.
    bool resumes() const noexcept { return request_.wasSought && (request_.fromMs || passedStartFrames() > 0); }
    Envelope::Fade fadeInAt(Frames now) const noexcept;
    /// Whether it loops, given what its settings say.
    bool loopsIf(bool isSet) const noexcept;
    /// How long its envelopes take to fall after a stop.
    Frames releaseFrames() const noexcept;
    bool followsWorld() const noexcept;
    bool followsTime() const noexcept;
    /// Whether a parameter can change its speed, or bring it back. A feed must be read on, heard or not.
    bool followsWhileVirtual() const noexcept;
    Report report(Frames frame, Event event, Reason reason) const noexcept;
    void noteAdmission(std::uint64_t place) noexcept { admission_ = place; }

    /// The clip or the part that its mode gave it.
    std::size_t drawnIndex() const noexcept { return drawnIndex_; }
    /// Draws that are this play's alone.
    Random randomFor(Random::Use use) const noexcept { return request_.spec->random.branch(use).branch(count_); }
    PartChoice read(const ParameterState& parameter, const World& world) const noexcept;

    /// Takes on the cue's latest settings, and keeps its media.
    void followCue() noexcept;
    /// False, with nothing changed, when it would have more parameters than it holds. While it is paused, its fades
    /// begin at `pausedAt`.
    bool change(const UpdatePlay& update, Frames now, std::optional<Frames> pausedAt = {}) noexcept;
    void setSought(bool isSought) noexcept { request_.wasSought = isSought; }
    /// Joins the fades of gain, pan and pitch that a command gave the play above it.
    void joinTweensOf(const PlayInstance& parent) noexcept;
    /// After a pause.
    void postpone(Frames frames) noexcept;
    /// For the next statement of its emitter.
    void restate(const AddPlay& request, Frames now) noexcept;
    /// When its own values of parameters, its gain, its pan and its pitch have all arrived.
    Frames settledAt() const noexcept;
    /// Takes another clip if its own is this one and the cue bars repeats.
    void avoidClip(std::optional<std::size_t> clip) noexcept;
    /// For a scatter's shot.
    void moveAside(Position by) noexcept;
    /// From here on it ends where it would have looped.
    void finishPass() noexcept { isFinishing_ = true; }
    bool isFinishing() const noexcept { return isFinishing_; }
    StartTimes& times() noexcept { return times_; }

    /// Its gain before pan and buses, as a factor.
    float level(const World& world) const noexcept;
    /// Before curves and buses.
    double ownPitchSt() const noexcept;
    /// How fast its own time runs. 1 is as it was recorded.
    double speed(const World& world) const noexcept;

    /// Has its sound loaded and kept, and for a stream the frames that it starts with. True once they are there, or
    /// never will be. With `waits` it blocks until then.
    bool fetch(bool waits) noexcept;
    /// Once it has been fetched. The lease's pages are for its voice to take over.
    const MediaLease& lease() const noexcept { return lease_; }
    void dropPages() noexcept { lease_.dropPages(); }
    /// If its file has changed on disk, the sound that its cue has in that place now. Otherwise null.
    Media* replacement() const noexcept;
    /// Goes over to the replacement, which this lease holds.
    void takeReplacement(const MediaLease& lease) noexcept;
    std::size_t mediaIndex() const noexcept { return mediaIndex_; }
    /// The same for plays that merge.
    std::uint64_t clipKey() const noexcept;

    // Once it has been fetched.
    /// A voice that glides to it gives the glide's frames, and so keeps to the line of a fade.
    Tuning tuning(const World& world, Frames aheadFrames = 0) const noexcept;
    /// How long its clip sounds if nothing bends its pitch. Never, for a loop.
    Frames clipFrames() const noexcept;
    /// The frame of its media that it starts on. A random start can leave a one-shot nothing to play.
    Frames firstFrame() const noexcept;
    /// A playhead that starts it now.
    void startIn(Voice& playhead, const Tuning& tuning, Frames now) const noexcept;
    EngineStatus::Voice describe(const Voice& playhead) const noexcept;

private:
    /// What the parts above it have drawn, or been given by `set_cue`.
    struct Passed {
        double gainDb = 0;
        double pan = 0;
        double pitchSt = 0;
        Frames startFrames = 0;
        std::optional<Position> offset;
        std::size_t topDepth = 0; ///< Of the play that its sound was asked for as.
    };

    /// From what it was given before. Those of pan and pitch are of the difference, which falls to 0.
    struct Tweens {
        Tween gainDb;
        Tween pan;
        Tween pitchSt;

        bool hasAny() const noexcept { return gainDb.frames + pan.frames + pitchSt.frames > 0; }
    };

    bool isJoin() const noexcept { return request_.spec->joined && !request_.clip; }
    Media& media() const noexcept { return isJoin() ? *request_.spec->joined : *request_.spec->media[mediaIndex_]; }
    /// A join's clips are in its media already, and it has one with no settings.
    const Clip& clip() const noexcept;
    void chooseClip(std::size_t index) noexcept;
    std::optional<std::size_t> placeInLatest() const noexcept;
    double shareOf(Random::Use use) const noexcept { return request_.spec->random.branch(use).share(count_); }
    double drawnPan() const noexcept;
    Frames passedStartFrames() const noexcept;
    Readings readingsIn(const World& world) const noexcept;
    Shaping shapingIn(const World& world) const noexcept;
    float levelWith(const Shaping& shaping, Frames frame) const noexcept;
    double pitchWith(const Shaping& shaping, Frames frame) const noexcept;

    AddPlay request_;
    std::uint64_t admission_ = 0;
    CueOverrides overrides_;
    CueSpecPtr settings_;
    CueSpecPtr clipSource_; ///< The last revision that had its clip.
    MediaLease lease_;
    bool isHeadLost_ = false;
    bool isFinishing_ = false;
    std::size_t clipIndex_ = 0;
    std::uint32_t mediaIndex_ = 0;
    std::uint32_t drawnIndex_ = 0;
    std::uint64_t count_ = 0; ///< Of earlier requests for its cue.
    double gainDraw_ = 0;
    double pitchDraw_ = 0;
    Passed passed_;
    StartTimes times_;
    Tweens tweens_;
    OwnValues values_; ///< The request's, with those that were set since.
};

/// The level of a request before any clip or chance is drawn.
float plainLevelOf(const AddPlay& request, const World& world) noexcept;

} // namespace cuestack::playback
