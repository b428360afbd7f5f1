#pragma once

#include "engine/playback/shared/play_request.h"

#include <variant>

/// What crosses between the two threads. Every shared object has another owner on the controller's side, so the
/// audio thread may let go of a message at any time.
namespace cuestack::playback {

struct ActionPrograms;
struct MixPlan;
struct ScoreProgram;
struct ScoreState;
struct SnapshotState;
struct StackState;

/// Commands land by frame, then in the order sent.
struct Turn {
    Frames frame = 0;
    std::uint64_t sequence = 0;

    bool operator<(const Turn& other) const noexcept {
        return frame != other.frame ? frame < other.frame : sequence < other.sequence;
    }
};

/// The play that has sent a stop as one of its actions. Stops that differ only in this are the same kind of stop.
struct Spared {
    std::uint64_t root = 0;
    Tag emitter = 0; ///< It stays on, though its earlier plays may be stopped.
    bool isTrack = false;

    bool covers(const Marks& marks) const noexcept {
        return marks.root != 0 ? marks.root == root : emitter != 0 && marks.emitter == emitter;
    }
    bool operator==(const Spared& /*other*/) const noexcept { return true; }
};

/// Which plays a stop is for. With nothing set, all of them.
struct Filter {
    std::optional<std::uint64_t> play;
    const StackState* stack = nullptr;
    std::optional<Tag> owner;
    std::optional<Tag> scope;
    std::optional<Tag> emitter;
    std::optional<std::int64_t> identity;
    const CueState* cue = nullptr;
    Spared spared;
    bool reachesParts = false; ///< `cue` is also meant where it is a part of another.

    bool operator==(const Filter&) const = default;
    bool holds(const Marks& marks) const noexcept {
        return (!play || play == marks.number || play == marks.sound || play == marks.root) &&
               (!cue || cue == marks.cue || cue == marks.rootCue || (reachesParts && cue == marks.partCue)) &&
               (!stack || stack == marks.stack || stack == marks.rootStack) && (!owner || owner == marks.owner) &&
               (!scope || scope == marks.scope) && (!emitter || emitter == marks.emitter) &&
               (!identity || identity == marks.identity) && !spared.covers(marks);
    }
};

struct StopPlays {
    Filter filter;
    std::optional<Frames> fade;
    Reason reason = Reason::Requested;
    std::optional<Turn> playTurn; ///< Of the play that it names, if that may still be scheduled.
    // For the log, should the emitter that it names not be on. Null to log nothing.
    std::shared_ptr<const std::string> emitter;
    std::shared_ptr<const Origin> origin;
    bool playsTails = true;
};

struct UpdatePlay {
    std::uint64_t play = 0;
    std::optional<double> gainDb;
    std::optional<double> pan;
    std::optional<double> pitchSt;
    std::optional<bool> loop;
    std::optional<Position> position;
    std::optional<double> distance;
    GivenValues values;
    std::optional<Frames> fade;
    std::optional<double> fromMs;
    std::optional<bool> paused;
    std::optional<Turn> playTurn; ///< If the play may still be scheduled.
};

struct StateEmitter {
    AddPlay request;
    Tag names = 0;             ///< Of its cue and stack, as asked.
    Frames intervalFrames = 0; ///< 0 for one that loops.
    Frames jitterFrames = 0;
    Random random;
    std::optional<Frames> fade;
    // The command's, which replace the cue's.
    std::optional<double> intervalMs;
    std::optional<double> jitterMs;

    /// An edit to 0 leaves the interval as it was, since the emitter's plays are one-shots.
    void takeIntervalOf(const Cue& cue) noexcept;
};

struct UpdateListener {
    std::optional<Position> position;
    std::optional<Position> right;
};

struct UpdateParameter {
    ParameterState* parameter = nullptr;
    std::optional<double> value;
    std::optional<ParameterState::Rules> rules;
    LabelPlaces labelPlaces; ///< With the rules.
    std::optional<Frames> fade;
};

struct UpdateCue {
    CueState* cue = nullptr;
    CueSpecPtr spec;
};

struct UpdateOverrides {
    CueOverrides* target = nullptr;
    CueOverrides overrides;
};

struct StackRules {
    std::optional<int> limit;
    WhenFull whenFull = WhenFull::Discard;
    Frames maxWaitFrames = never;
    Frames mergeFrames = 0;
    Frames jitterFrames = 0;
    Frames crossfadeFrames = 0;
    bool repeats = false;
    bool cutsIn = false;
    std::optional<int> emitterLimit;

    bool operator==(const StackRules&) const = default;
};

struct UpdateStack {
    StackState* stack = nullptr;
    StackRules rules;
};

/// The tracks of a stack's later rounds.
struct UpdatePlaylist {
    StackState* stack = nullptr;
    AddPlays tracks;     ///< Null for a stack that does not repeat.
    bool starts = false; ///< The plays of its first round follow.
};

struct UpdateBus {
    BusState* bus = nullptr;
    std::optional<double> gainDb;
    std::optional<bool> mute;
    Frames fadeFrames = 0;
};

struct ScaleTime {
    const BusState* bus = nullptr;
    double scale = 1;
    Frames fadeFrames = 0;
};

struct PauseBus {
    const BusState* bus = nullptr;
    bool paused = true;
};

/// It lands between quanta.
struct RouteBuses {
    std::shared_ptr<const MixPlan> plan;
};

struct SwitchSnapshot {
    SnapshotState* snapshot = nullptr;
    bool isOn = true;
    Frames fadeFrames = 0;
};

/// After an edit. With no program, the score was deleted.
struct UpdateScore {
    ScoreState* score = nullptr;
    std::shared_ptr<const ScoreProgram> program;
};

/// With no score, it asks for silence.
struct CallScore {
    ScoreState* score = nullptr;
    std::shared_ptr<const ScoreProgram> program;
    std::optional<Sync> sync;
    std::optional<Frames> fade;
};

/// A line for the log, which goes by way of the audio thread to take its place in frame order.
struct LogLine {
    OriginPtr origin;
    Event event = Event::Trigger;
    Reason reason = Reason::None;
};

struct UpdateActions {
    std::shared_ptr<const ActionPrograms> programs;
};

struct ForgetScheduled {};

using Action = std::variant<StopPlays, AddPlay, UpdatePlay, StateEmitter, UpdateListener, UpdateParameter, UpdateCue,
                            UpdateOverrides, UpdateStack, UpdatePlaylist, UpdateBus, ScaleTime, PauseBus, RouteBuses,
                            SwitchSnapshot, UpdateScore, CallScore, LogLine, UpdateActions, ForgetScheduled>;

struct QueuedAction {
    Turn turn;
    Action action;
    bool isStep = false; ///< Of a scenario, as `Controller::sendAsSteps` describes.
};

/// A decision before its names are spelt out.
struct Report {
    Frames frame = 0;
    std::uint64_t play = 0;
    CueSpecPtr spec; ///< Null for an event that concerns no play.
    std::optional<StackId> stack;
    std::optional<std::uint32_t> track;
    std::uint32_t clip = 0;
    Event event = Event::Start;
    Reason reason = Reason::None;
    std::uint64_t layerOf = 0;
    std::uint64_t by = 0;
    std::uint64_t target = 0;
    std::shared_ptr<const std::string> emitter;
    OriginPtr origin;
    Standing standing;
    std::uint64_t commandsBefore = 0; ///< For an action: the sequence of the last command that landed before it.
    PartChoice choice;
};

} // namespace cuestack::playback
