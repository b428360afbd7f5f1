#pragma once

#include "engine/playback/shared/cue_spec.h"
#include "engine/playback/shared/sound_laws.h"

#include <variant>

/// What crosses between the two threads. Every shared object has another owner on the controller's side, so the
/// audio thread may let go of a message at any time.
namespace cuestack::playback {

struct MixPlan;
struct ScoreProgram;
struct ScoreState;
struct SnapshotState;
struct StackState;

/// A name that the game made up, by its hash, so that the audio thread holds no text. 0 is none.
using Tag = std::int64_t;

inline Tag tagOf(std::string_view name) noexcept {
    return name.empty() ? 0 : static_cast<Tag>(hashOfName(name));
}

/// What `set_cue` has replaced of a cue's own settings.
struct CueOverrides {
    std::optional<double> gainDb;
    std::optional<double> pan;
    std::optional<bool> loop;
};

/// How one play differs from its cue. Its layers do not take these.
struct Trims {
    std::optional<bool> loop;
    // These add to the cue's.
    double pan = 0;
    double pitchSt = 0;

    bool operator==(const Trims&) const = default;
};

/// What a stop can find a play by.
struct Marks {
    std::uint64_t number = 0;
    StackState* stack = nullptr;
    bool isProbed = false;
    // For a layer, those of the play that was asked for.
    std::uint64_t root = 0;
    const StackState* rootStack = nullptr;
    Tag owner = 0;
    Tag scope = 0;
    Tag emitter = 0;
    std::optional<std::int64_t> identity;
};

using OriginPtr = std::shared_ptr<const Origin>;

/// Commands land by frame, then in the order sent.
struct Turn {
    Frames frame = 0;
    std::uint64_t sequence = 0;

    bool operator<(const Turn& other) const noexcept {
        return frame != other.frame ? frame < other.frame : sequence < other.sequence;
    }
};

struct UpdatePlay;
struct AddPlay;
using AddPlays = std::shared_ptr<const std::vector<AddPlay>>;

struct AddPlay {
    Marks marks;
    CueSpecPtr spec;
    CueState* cue = nullptr;  ///< Null when the spec is of no cue.
    CueState* file = nullptr; ///< Instead, for a file that is played by its path. Only its `latest` is used.
    int priority = 0;
    bool async = true;
    bool isPreview = false;                  ///< No limit or pause holds it back.
    bool isShot = false;                     ///< Of an emitter with an interval, or a layer of one.
    bool followsSibling = false;             ///< A note, which starts as the layer before it closes.
    bool isPhrase = false;                   ///< Or a note of one.
    bool isSkipped = false;                  ///< It only takes its draws.
    const CueOverrides* overrides = nullptr; ///< Read once, as the play is added.
    Trims trims;
    Placement placement;
    Frames deadlineFrames = never;
    Frames holdFrames = 0; ///< For a note: it meets its limits this long after its phrase starts.
    double ruleGainDb = 0; ///< Of its trigger or instrument, which `set_play` does not replace. Its layers take it.
    Frames crossInFrames = 0;
    OriginPtr origin;
    std::optional<std::uint32_t> track;
    std::optional<std::uint32_t> clip;
    std::optional<Frames> fromFrame;
    std::shared_ptr<const std::string> emitter;
    /// Each layer is followed by its own, and they take the numbers after this play's in that order.
    AddPlays layers;
    std::uint32_t descendants = 0;

    std::uint64_t lastDescendant() const noexcept { return marks.number + descendants; }
    /// Its cue as it is now. For the audio thread.
    const CueSpec& latestSpec() const noexcept { return cue ? *cue->latest : file ? *file->latest : *spec; }
    /// Takes on all of the update but its values of parameters.
    void change(const UpdatePlay& update) noexcept;
};

/// Which plays a stop is for. With nothing set, all of them.
struct Filter {
    std::optional<std::uint64_t> play;
    const StackState* stack = nullptr;
    std::optional<Tag> owner;
    std::optional<Tag> scope;
    std::optional<Tag> emitter;
    std::optional<std::int64_t> identity;

    bool operator==(const Filter&) const = default;
    bool holds(const Marks& marks) const noexcept {
        return (!play || play == marks.number || play == marks.root) &&
               (!stack || stack == marks.stack || stack == marks.rootStack) && (!owner || owner == marks.owner) &&
               (!scope || scope == marks.scope) && (!emitter || emitter == marks.emitter) &&
               (!identity || identity == marks.identity);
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
    std::optional<Turn> playTurn; ///< If the play may still be scheduled.
};

inline void AddPlay::change(const UpdatePlay& update) noexcept {
    placement.gainDb = update.gainDb.value_or(placement.gainDb);
    if (update.position) placement.position = update.position;
    if (update.position || update.distance) placement.distance = update.distance;
    if (isPhrase && marks.root == update.play) {
        placement.pan = update.pan.value_or(placement.pan);
        placement.pitchSt = update.pitchSt.value_or(placement.pitchSt);
    }
    if (marks.number != update.play) return;
    trims.pan = update.pan.value_or(trims.pan);
    trims.pitchSt = update.pitchSt.value_or(trims.pitchSt);
    if (update.loop) trims.loop = update.loop;
}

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

struct ForgetScheduled {};

using Action = std::variant<StopPlays, AddPlay, UpdatePlay, StateEmitter, UpdateListener, UpdateParameter, UpdateCue,
                            UpdateOverrides, UpdateStack, UpdatePlaylist, UpdateBus, PauseBus, RouteBuses,
                            SwitchSnapshot, UpdateScore, CallScore, LogLine, ForgetScheduled>;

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
};

} // namespace cuestack::playback
