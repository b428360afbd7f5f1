#pragma once

#include "engine/playback/mixer/play_instance.h"

namespace cuestack::playback {

/// The physical voices, the reserve that ramps sound on, and the buses that they are mixed through.
/// It decides nothing about plays.
class VoicePool {
public:
    VoicePool(int physical, bool silent, const Probe& probe = {});

    bool probes(std::optional<CueId> cue) const noexcept;
    bool hasFreeVoice() const noexcept { return active_.size() - rampingOut_ < physical_; }
    /// Sounds a copy of `voice` from the frame that it has reached. There must be a free voice.
    Voice& sound(const Voice& voice) noexcept;
    /// The same for one that has no play and soon ends. It is left out when the reserve is full.
    void soundInReserve(const Voice& voice) noexcept;
    /// Mixes or skips a voice up to this frame, so that it can be changed or copied there.
    void catchUp(Voice& voice, Frames now) noexcept;
    void retune(Voice& voice, const Tuning& tuning, Frames now) noexcept;
    /// Crossfades to a changed copy of the voice. Both must have reached this frame.
    void replace(Voice& voice, const Voice& changed, Frames now) noexcept;
    /// Moves the voice to the reserve, and parts it from its play. It first sounds for `keptFrames` from its start.
    void rampOut(Voice& voice, Frames frames, Frames now, Frames keptFrames = 0) noexcept;
    /// The same for a voice that need not be heard again.
    void cut(Voice& voice, Frames now) noexcept;
    /// Crossfades out a voice that has lost its play.
    void crossOutInReserve(Voice& voice, Frames frames, Frames now) noexcept;
    void addFades(Voice& voice, const Envelope::Outer& fades, Frames now) noexcept;
    /// The voice stays with its play and keeps its place, while a copy of it ramps out.
    void pause(Voice& voice, Frames now) noexcept;
    void resume(Voice& voice, Frames now) noexcept;
    /// Lets a second stop cut a long fade short.
    void hastenRamps(const StopPlays& stop, Frames now) noexcept;

    /// For a voice that is about to fade out in the reserve: keeps what it takes to move it meanwhile.
    void keepInstance(const Voice& voice, const PlayInstance& instance) noexcept;
    /// Calls `change(PlayInstance&)` for each of those, and retunes its voice when that gives true.
    template <class Change>
    void changeFading(const World& world, const Change& change) noexcept {
        for (const std::size_t place : fading_)
            if (change(instances_[place]))
                retuneFading(voices_[place], instances_[place].tuning(world, glideFrames), world.now);
    }

    /// No voice ends before this frame.
    Frames nextEnd() const noexcept { return nextEnd_; }
    /// Frees the voices that have ended, and appends the plays that held them.
    void freeEnded(Frames now, std::vector<PlayState*>& plays) noexcept;
    /// Appends the plays whose files have failed them, and cuts such fades short. For the first frame of a quantum.
    void findLostStreams(Frames now, std::vector<PlayState*>& plays) noexcept;

    void apply(const UpdateBus& update, Frames now) noexcept;
    void apply(const RouteBuses& tree, Frames now) noexcept;
    void apply(const SwitchSnapshot& change, Frames now) noexcept;
    /// Marks the buses, and cuts short the fades on them. The plays are the caller's to pause.
    void apply(const PauseBus& pause, Frames now) noexcept;
    /// Makes the buses follow their curves and fades. True when that changed a pitch.
    bool reshapeBuses(Frames now) noexcept;
    /// Starts and releases ducks, by the plays that sound now.
    void followDucks(Frames now) noexcept;
    void finishQuantum(Frames end, StereoFrame* out) noexcept;

    std::span<const Route> routes() const noexcept { return plan_ ? plan_->routes : std::span<const Route>(); }
    std::span<Voice* const> active() const noexcept { return active_; }
    /// Fills in what it knows, and brings each voice's position up to the status's frame.
    void describe(EngineStatus& status) noexcept;

private:
    Voice& take() noexcept;
    void free(Voice& voice, Frames now) noexcept;
    void crossfadeFrom(const Voice& before, Voice& voice, Frames now) noexcept;
    void retuneFading(Voice& voice, const Tuning& tuning, Frames now) noexcept;
    void moveToReserve(Voice& voice, Frames now) noexcept;
    void catchUpAll(Frames now) noexcept;
    void catchUpBuses(Frames now) noexcept;
    void makeRoomInReserve(Frames now) noexcept;
    bool hasCause(const Route::Duck& duck, const BusState& ducked) const noexcept;

    BusMixer buses_;
    std::shared_ptr<const MixPlan> plan_;
    std::size_t physical_;
    std::size_t reserve_;
    bool silent_;
    std::vector<CueId> probedCues_;
    std::vector<Voice> voices_;
    std::vector<PlayInstance> instances_; ///< One for each voice.
    std::vector<std::size_t> fading_;     ///< The places of those that are in use.
    std::vector<Voice*> free_;
    std::vector<Voice*> active_;
    std::size_t rampingOut_ = 0;
    Frames nextEnd_ = never;
    Frames lastEnd_ = 0;
    Frames lateStreamFrames_ = 0;
    bool ducksAreStale_ = false; ///< A play has begun or ceased to sound, or a level has changed.
};

} // namespace cuestack::playback
