#pragma once

#include "engine/media/media_lease.h"
#include "engine/playback/mixer/bus_mixer.h"
#include "engine/playback/mixer/envelope.h"
#include "engine/playback/mixer/feed_gate.h"
#include "engine/playback/shared/messages.h"

#include <utility>

namespace cuestack::playback {

/// How a clip sounds, with every trim summed.
struct Tuning {
    BusState* bus = nullptr;
    float level = 0; ///< Before pan.
    StereoFrame gain;
    double pitchSt = 0;
    std::optional<double> lowpassHz;
    bool loop = false;
    ClipRegion region;
    Frames fadeOutFrames = 0;
    Frames stopFadeFrames = 0; ///< For a stop that gives none.
    bool isBlendedOut = false;

    bool operator==(const Tuning&) const = default;
};

/// Where one resampled clip gives way to the next.
struct Seam {
    Frames frame = never;
    double overshootFrames = 0; ///< How long before that frame the first really ends.
    bool hasLeadIn = false;
};

/// One clip under way. It is mixed only when it is about to change and at the end of a quantum, so a command costs
/// the voices that it touches and no others. Each change is made at the frame that it has been mixed until.
class Voice {
public:
    void start(const MediaLease& media, const Tuning& tuning, Frames fromFrame, Envelope::Fade fadeIn,
               Frames now) noexcept;
    /// False when the change would be heard as a step: another bus, another place in the clip or in a fade.
    bool retune(const Tuning& tuning) noexcept;
    /// Goes on from the same time in another sound. False when that has ended by then.
    bool changeMedia(const MediaLease& media, const Tuning& tuning) noexcept;
    void glideFromSilence() noexcept;
    /// Heads for its gain and cutoff, or is there at once if it has not sounded.
    void followTuning() noexcept;

    void crossIn(Frames frames) noexcept;
    /// Those that brought it in, for a play that goes on in another voice.
    Envelope::Outer fadesIn() const noexcept { return {.fadeIn = envelope_.fadeIn, .crossIn = envelope_.crossIn}; }
    void addFades(const Envelope::Outer& fades) noexcept { envelope_.add(fades); }
    /// Falls silent over `frames`, once it has sounded for `keptFrames`.
    void release(Frames frames, Frames keptFrames = 0) noexcept;
    // At a seam. The first two are for a voice that has just started.
    void startPast(const Seam& seam) noexcept;
    /// Makes it only the ringing that comes before a start at the seam. False when there is none.
    bool leadUpTo(const Seam& seam) noexcept;
    void ringPastEnd() noexcept { ringsPastEnd_ = true; }
    /// Whether it stops at the end of a clip that it resamples, with no fade to hide the edge.
    bool endsResampled() const noexcept;
    double overshootFrames() const noexcept { return reader_.overshootFrames(); }

    /// Whether it has reached the end of its clip with a filter still ringing.
    bool hasTail() const noexcept;
    /// Sounds on until that has died away, as cutting it off would click.
    void ringOut() noexcept;
    /// Comes back from silence, with its gain already where it should be.
    void rampIn() noexcept;
    /// The same for one that has just started.
    void easeIn() noexcept { rampInFrom(mixedUntil_); }
    /// Its time stands still until it is resumed.
    void pause() noexcept { isPaused_ = true; }
    void resume(Frames now) noexcept;

    /// Whether its stream breaks off so soon that it must ramp out now. Asked once a quantum.
    bool losesStream() noexcept {
        return media_.streams() && !isPaused_ && readAhead(quantumFrames + rampFrames) == MediaLease::Supply::Lost;
    }
    /// Whether its feed has nothing for it.
    bool isDry() const noexcept { return feed_ && feedGate_.isDry(); }
    /// Whether that has changed since this was last asked.
    bool takeFeedChange() noexcept { return feed_ && std::exchange(wasDry_, isDry()) != isDry(); }
    /// Keeps its stream read ahead, and tells of the next `count` frames.
    MediaLease::Supply readAhead(Frames count) noexcept;
    const MediaLease& media() const noexcept { return media_; }
    /// For a playhead, which keeps time and reads nothing.
    void dropPages() noexcept { media_.dropPages(); }
    void releaseMedia() noexcept { media_.release(); }

    /// Never past the end of the quantum that it has reached. Returns the frames that its stream was too late for.
    Frames mixUntil(Frames frame, BusMixer& buses) noexcept;
    void skipUntil(Frames frame) noexcept;
    void prefetch() const noexcept { reader_.prefetch(); }

    bool isPaused() const noexcept { return isPaused_; }
    /// False for a loop that a crossfade is ending.
    bool loops() const noexcept { return envelope_.end() == never; }
    bool hasSounded() const noexcept { return mixedUntil_ > startFrame_; }
    Frames startFrame() const noexcept { return startFrame_; }
    Frames endFrame() const noexcept { return isPaused_ ? never : envelope_.end(); }
    Frames crossInEnd() const noexcept { return std::max(envelope_.crossIn.end(), startFrame_); }
    Frames position() const noexcept { return reader_.position(); }
    /// Where it will be when it has been mixed until this frame.
    ClipPlace placeAt(Frames frame) const noexcept;
    const Tuning& tuning() const noexcept { return tuning_; }
    /// By its gains and fades, not by its samples.
    double levelAt(Frames frame) const noexcept;

    PlayState* play = nullptr; ///< Null while it ramps out.
    Marks marks;               ///< A later stop finds a ramp by these.

private:
    StereoFrame heardGain() const noexcept { return tuning_.bus->isHeard ? tuning_.gain : StereoFrame{}; }
    void tuneReader() noexcept;
    /// Whether it has sound from its feed for the next frames. It lets go of those before.
    bool readsFeed(int count) noexcept;
    void rampInFrom(Frames frame) noexcept;
    void jumpToTuning() noexcept;

    ClipReader reader_;
    Glide gain_;
    Envelope envelope_;
    Butterworth lowpass_;
    Frames mixedUntil_ = 0;
    Frames startFrame_ = 0;
    bool isPaused_ = false;
    bool ringsOut_ = false;
    bool ringsPastEnd_ = false;
    bool isStarved_ = false;
    bool wasDry_ = true;
    Feed* feed_ = nullptr; ///< The lease's.
    Tuning tuning_;
    MediaLease media_;
    FeedGate feedGate_;
};

/// How many output frames some of a clip's own frames take.
Frames framesAtPitch(Frames clipFrames, int rateHz, double pitchSt) noexcept;

} // namespace cuestack::playback
