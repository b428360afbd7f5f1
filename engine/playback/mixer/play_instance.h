#pragma once

#include "engine/playback/mixer/voice.h"

namespace cuestack::playback {

/// A request with its chances drawn: which clip, and how it sounds.
class PlayInstance {
public:
    PlayInstance() = default;
    /// Counts the request, whatever becomes of it, so that a limit never re-rolls the plays after it.
    explicit PlayInstance(AddPlay&& request) noexcept;
    /// What the cue's next request will get, with nothing counted: for fetching its sound ahead of time.
    static PlayInstance foreseen(const AddPlay& request) noexcept;

    const AddPlay& request() const noexcept { return request_; }
    /// Why it can never sound, as far as is known now.
    Reason fault() const noexcept;
    /// False for a cue that is only its layers. The calls from `fetch` on need a clip, and no fault.
    bool hasClip() const noexcept { return !request_.spec->media.empty(); }
    /// The latest revision of its cue that it has followed.
    const Cue& cue() const noexcept { return settings_->cue; }
    BusState* bus() const noexcept { return settings_->bus; }
    Frames delayFrames() const noexcept;
    bool followsScenario() const noexcept { return request_.placement.position || !settings_->curves.empty(); }
    bool hasPitchCurve() const noexcept;
    Report report(Frames frame, Event event, Reason reason) const noexcept;

    void noteAdmission(std::uint64_t place) noexcept { admission_ = place; }
    /// Takes on the cue's latest settings, and keeps its media.
    void followCue() noexcept;
    /// False, with nothing changed, when it would have more parameters than it holds.
    bool change(const UpdatePlay& update) noexcept;
    /// For the next statement of its emitter.
    void restate(const AddPlay& request) noexcept;
    /// Takes another clip if its own is this one and the cue bars repeats.
    void avoidClip(std::optional<std::size_t> clip) noexcept;
    /// Its gain before pan and buses, as a factor.
    float level(const Listener& listener) const noexcept;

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
    /// Once it has been fetched.
    Tuning tuning(const Listener& listener) const noexcept;
    /// For a playhead at this frame of its media.
    EngineStatus::Voice describe(Frames position, bool loops) const noexcept;

private:
    bool isJoin() const noexcept { return request_.spec->joined && !request_.clip; }
    Media& media() const noexcept { return isJoin() ? *request_.spec->joined : *request_.spec->media[mediaIndex_]; }
    /// A join's clips are in its media already, and it has one with no settings.
    const Clip& clip() const noexcept;
    void chooseClip(std::size_t index) noexcept;
    std::optional<std::size_t> placeInLatest() const noexcept;
    Shaping shapingFor(const Listener& listener) const noexcept;
    float levelWith(const Shaping& shaping) const noexcept;

    AddPlay request_;
    std::uint64_t admission_ = 0;
    CueOverrides overrides_;
    CueSpecPtr settings_;
    CueSpecPtr clipSource_; ///< The last revision that had its clip.
    MediaLease lease_;
    bool isHeadLost_ = false;
    std::size_t clipIndex_ = 0;
    std::uint32_t mediaIndex_ = 0;
    std::uint32_t drawnIndex_ = 0;
    std::uint64_t count_ = 0; ///< Of earlier requests for its cue.
    double gainDraw_ = 0;
    double pitchDraw_ = 0;
    OwnValues values_; ///< The request's, with those that were set since.
};

/// The level of a request before any clip or chance is drawn.
float plainLevelOf(const AddPlay& request, const Listener& listener) noexcept;

} // namespace cuestack::playback
