#pragma once

#include "engine/base/frames.h"
#include "engine/base/part_path.h"

#include <optional>
#include <string>
#include <vector>

namespace cuestack {

enum class Event : std::uint8_t {
    Start,
    Wait,
    Drop,
    Stop,
    End,
    Missing,
    Steal,
    Virtual,
    Real,
    Pause,
    Resume,
    Reload,
    Choose,   ///< Which of its parts a play takes, and why.
    Stopping, ///< It was stopped, and sounds on until its pass or its tail is over.
    Action,   ///< One of its cue's actions has landed.
    Seek,     ///< It goes on from another place in its sound.
    // These concern no play.
    Trigger,
    ScoreWait,
    ScoreStart,
    ScoreEnd,
    Pack,
    Ignored
};

enum class Reason : std::uint8_t {
    None,
    StackFull,
    NoVoice,
    LogicalFull,
    QueueFull,
    Loading,
    Turn,
    UnknownName,
    UnknownStack,
    NoClips,
    Unreadable,
    Requested,
    Cleared,
    EmptyCut,
    CueLimit,
    OwnerLimit,
    Cooldown,
    Merged,
    Duplicate,
    Expired,
    Delay,
    Paused,
    CutIn,
    Parent,
    LayersOnly,
    LayerCycle,
    NotLoudest,
    Inaudible,
    SwitchedOff,
    EmittersFull,
    NoOutput,
    StreamLost,
    NoTrigger,
    NoLine,
    NoInstrument,
    NoNote,
    HandOver,
    Beat,
    Bar,
    TrackEnd,
    Finished,
    Spins,
    Replaced,
    Host,
    PlayOver,
    TooManyParameters,
    CalledOff,
    Chance,
    Label,
    Range,
    DefaultPart,
    Drawn,
    Blend,
    NoCase,
    BlendedOut,
    Switched,
    LoopEnd,
    Tail,
    PastLimit,
    UnknownLabel,
    BadAction,
    ActionCycle,
    PackAdded,
    PackRemoved,
    Seek,
    CannotSeek,
};

/// What asked for a play, where that was not its name.
struct Origin {
    std::optional<TriggerId> trigger;
    std::string score;
    std::optional<std::size_t> step; ///< From 0.
    std::string instrument;
    std::string asked;                 ///< The message, the event's name or the line, as the game sent it.
    std::string actionOf;              ///< The cue whose action it was.
    std::optional<std::size_t> action; ///< Among that cue's, from 0.
    std::string nearest;               ///< The known name that an unknown one may be a slip for.

    bool operator==(const Origin&) const = default;
};

/// What it takes to explain a decision, beyond its line in the log.
struct Standing {
    std::int64_t owner = 0;       ///< The same for the plays of one owner, and 0 for none.
    std::uint64_t admission = 0;  ///< The play's place among all that have passed the limits. 0 if it has not.
    std::uint64_t admissions = 0; ///< How many had passed them as this was decided.
    std::uint32_t clip = 0;
    std::uint64_t parent = 0; ///< The play that it is a part, a layer or a note of. 0 for none.

    bool operator==(const Standing&) const = default;
};

/// What a `Choose` took, or a switch with no case could not.
struct PartChoice {
    /// Whose value of the parameter counted.
    enum class Source : std::uint8_t { None, Global, Play, Distance, Modulator };

    std::optional<std::size_t> part;      ///< From 0.
    std::optional<std::size_t> otherPart; ///< In a blend, the one on the value's other side.
    Source source = Source::None;
    double value = 0;

    bool operator==(const PartChoice&) const = default;
};

/// One line of the log.
struct Decision {
    Frames frame = 0;
    Event event = Event::Start;
    Reason reason = Reason::None;
    std::uint64_t play = 0; ///< 0 for an event that concerns no play.
    std::string cue;        ///< The cue's own name, or the name as asked when no cue has it.
    std::string stack;      ///< Empty for none.
    std::string file;       ///< The clip, for `Start`, and wherever a file is to blame.
    std::optional<CueId> cueId;
    std::optional<std::size_t> track; ///< Its place among the stack's tracks, when `start_stack` added it.
    std::uint64_t layerOf = 0;        ///< For a layer or a part, the play that was asked for.
    std::optional<CuePart> partOf;    ///< For a part: the cue that it is one sound with, and the way from there.
    PartPath writtenAt;               ///< Within `cueId`. Empty unless it is a part with no name.
    PartChoice choice;
    std::string parameter;    ///< That the choice went by.
    std::string label;        ///< Its value, if it has labels.
    std::uint64_t by = 0;     ///< The play that took its place or its voice.
    std::uint64_t target = 0; ///< The play that an ignored command was for.
    std::string emitter;
    Origin origin;
    // For subtitles, on the start of a cue that has them.
    std::string text;
    std::string speaker;
    Standing standing;

    bool operator==(const Decision&) const = default;
};

/// The log's spelling, such as `drop` and `stack_full`.
const char* nameOf(Event event);
const char* nameOf(Reason reason);
/// Each of them but `None`, in the order declared.
std::vector<Event> allEvents();
std::vector<Reason> allReasons();
/// Those that this event can have.
std::vector<Reason> reasonsOf(Event event);
/// Whether a play is over after this event. Each play has exactly one such.
bool closesPlay(Event event);
/// For the first time, or again.
bool beginsToSound(Event event);
/// The reason as a short sentence for a designer; empty for `None`.
const char* explanationOf(Reason reason);
/// The same for a line of the log, with the nearest name if it has one.
std::string explanationOf(const Decision& decision);
/// A sentence that offers the name, with a space before it. Empty for none.
std::string offerOf(const std::string& nearest);

/// One JSON object, with no line break.
std::string toJsonLine(const Decision& decision);

} // namespace cuestack
