#pragma once

#include "engine/dsp/butterworth.h"
#include "engine/dsp/limiter.h"
#include "engine/dsp/reverb.h"
#include "engine/playback/shared/automation.h"
#include "engine/playback/shared/glide.h"
#include "engine/playback/shared/shaping.h"
#include "engine/playback/shared/tween.h"

// The controller makes these states and keeps them while the engine lives. From then on they are the audio thread's.
namespace cuestack::playback {

struct BusState;

struct SnapshotState {
    bool isOn = false;
};

/// One revision of a bus, with its names resolved. A send or duck that was removed stays, at rest, to fade out.
struct Route {
    struct Send {
        BusState* to = nullptr;
        Glide* gain = nullptr;
        float level = 0;
    };
    struct Duck {
        const BusState* cause = nullptr; ///< Null once it is removed.
        DuckGain* gain = nullptr;
        DuckGain::Rules rules;
        float threshold = 0;
    };
    struct SnapshotLevel {
        const SnapshotState* snapshot = nullptr;
        double gainDb = 0;
        std::optional<double> lowpassHz;
    };

    BusState* bus = nullptr;
    BusState* parent = nullptr;
    bool isHeard = true;
    std::vector<BoundCurve> curves;
    std::optional<double> highpassHz;
    std::optional<double> lowpassHz;
    Reverb* reverb = nullptr; ///< Null until the bus first has one.
    std::optional<Reverb::Settings> reverbSettings;
    std::optional<Limiter::Settings> limiter;
    std::vector<Send> sends;
    std::vector<Duck> ducks;
    std::vector<SnapshotLevel> snapshots;
    Frames tailFrames = 0; ///< How long reverbs and limiters keep its sound going, on the longest way out.
};

/// The whole mix at once, since half of a change could hold a cycle.
struct MixPlan {
    struct GroupMember {
        SnapshotState* snapshot = nullptr;
        std::uint64_t group = 0;
    };

    std::vector<Route> routes;
    std::vector<GroupMember> groupedSnapshots;
    std::vector<BusState*> automated; ///< Those that have a duck or that a snapshot names.
};

/// For a bus that no plan has reached.
inline const Route plainRoute;

/// Sound passes the high-pass, the low-pass, the reverb, the gains and the limiter, then goes to the parent and sends.
struct BusState {
    StereoBlock block;
    BusId id{};
    const Route* route = &plainRoute; ///< Part of the plan in force.
    BusState* parent = nullptr;       ///< Null for the master.
    bool isHeard = true;              ///< False when a solo elsewhere silences the plays that go straight to it.
    double gainDb = 0;
    bool mute = false;
    Tween fader; ///< On its way to the gain, or to the mute.
    bool isPaused = false;
    double wantedTimeScale = 1;
    Tween timeTween;
    double timeScale = 1;
    double timeScaleSt = 0; ///< The same, as a pitch.
    Shaping shaping;        ///< What its curves make of the parameters now.
    Glide gain;
    GainRamp snapshotGain;
    std::optional<double> snapshotLowpassHz;
    Butterworth highpass{Pass::High};
    Butterworth lowpass;

    bool isActive = false; ///< Its block holds sound of this quantum.
    Frames soundedUntil = -quantumFrames;
    BusState* nextActive = nullptr;
    StereoFrame loudestGain; ///< In this quantum.
    bool isMetered = false;
    BusState* nextMetered = nullptr;
    StereoFrame peak;
    BusState* nextRinging = nullptr;

    float level = 1; ///< Of its gain, mute and curves, and of where its snapshots are taking it.
    Limiter limiter;

    // The bus must have been mixed up to `now` for these.
    /// Heads for what its gain, mute and curves now ask. What is set before the output starts has nothing to glide
    /// from.
    void follow(Frames now) noexcept;
    void setFader(std::optional<double> toGainDb, std::optional<bool> toMute, Frames fadeFrames, Frames now) noexcept;
    /// Whether `follow` has yet to be called for the end of its fade.
    bool isFading() const noexcept { return fader.frames > 0; }
    void followRoute(const Route& next, Frames now) noexcept;
    /// Fades to what the snapshots that are on ask, where that has changed.
    void followSnapshots(Frames fadeFrames, Frames now) noexcept;

    /// Runs what comes before the gains, on the frames [first, until) of its block.
    void runEffects(Frames first, Frames until) noexcept;
    /// Whether it goes on sounding with nothing fed to it.
    bool rings() const noexcept;

    /// The deepest of its ducks.
    float duckAt(Frames frame) const noexcept;
    float automationAt(Frames frame) const noexcept { return snapshotGain.at(frame) * duckAt(frame); }
    bool automationMoves(Frames first, Frames until) const noexcept;

    bool feeds(const BusState& bus) const noexcept { return this == &bus || (parent && parent->feeds(bus)); }
    // These count it and every bus on its way out.
    float levelToOutput() const noexcept { return level * (parent ? parent->levelToOutput() : 1); }
    double pitchToOutputSt() const noexcept { return shaping.pitchSt + (parent ? parent->pitchToOutputSt() : 0); }

private:
    double faderTargetDb() const noexcept;
    bool hasSound(Frames now) const noexcept { return isActive || soundedUntil + quantumFrames > now; }
    void moveFilters(Frames frames, Frames now) noexcept;
    void catchUpFilters(Frames now) noexcept;

    Frames filteredUntil_ = 0;
    std::optional<double> lowpassHz_; ///< What the low-pass is heading for.
};

} // namespace cuestack::playback
