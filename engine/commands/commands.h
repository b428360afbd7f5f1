#pragma once

#include "engine/base/frames.h"
#include "engine/base/part_path.h"
#include "engine/catalog/queries/line_index.h"
#include "engine/catalog/queries/trigger_index.h"
#include "engine/catalog/record_basics.h"

#include <cmath>
#include <compare>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// All that a game, a script or a scenario can tell the engine. command_table.h describes their keys.
namespace cuestack {

/// Names one play of one engine. Numbers are never reused, so a stale or foreign handle finds nothing.
struct PlayHandle {
    std::uint32_t engine = 0; ///< With 0, a command goes by the number alone, on whichever engine gets it.
    std::uint64_t number = 0; ///< The log's `play`, counted from 1.

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 that an ordering is compared with for a pointer.
    auto operator<=>(const PlayHandle&) const = default;
};

/// The frame a command lands on. With none, or one already rendered, it lands as soon as it can.
using When = std::optional<Frames>;

/// In the game's own units. A 2D game leaves z at 0.
struct Position {
    double x = 0;
    double y = 0;
    double z = 0;

    bool operator==(const Position&) const = default;
};

/// False for a NaN too.
[[gnu::always_inline]] inline bool isInRange(const Position& at) {
    return std::abs(at.x) <= maxMagnitude && std::abs(at.y) <= maxMagnitude && std::abs(at.z) <= maxMagnitude;
}

struct ParameterValue {
    std::string parameter;
    double value = 0;
    std::string label; ///< In place of the value, unless it is empty.
};

/// A play holds values of its own for this many parameters. A command that would give it more is refused.
inline constexpr std::size_t maxPlayParameters = 32;
inline constexpr std::size_t maxEmitters = 2048;
/// The plays of emitters, scores and repeated playlists are numbered from here, apart from those that commands make.
inline constexpr std::uint64_t firstOwnPlayNumber = 1'000'000'000'001;

struct Play {
    std::string cue;
    // These replace the cue's own.
    std::optional<std::string> stack;
    std::optional<bool> async;
    std::optional<int> priority;
    std::optional<bool> loop;
    // These add to it.
    double gainDb = 0;
    double pan = 0;
    double pitchSt = 0;

    std::optional<Position> position;
    std::optional<double> distance;         ///< For a play that is near or far, but in no direction.
    std::vector<ParameterValue> parameters; ///< For this play, instead of the global values.
    std::string owner;                      ///< Such as a unit or a movie. Empty for none.
    std::string scope;                      ///< Such as a match or a replay. Empty for none.
    std::optional<std::int64_t> identity;   ///< Of the game's event, so that one which arrives twice plays once.
    std::optional<double> deadlineMs;       ///< Replaces the cue's.
    std::optional<double> fromMs;           ///< Where in the sound it starts, in place of a random start.
    bool isCalledOff = false;               ///< It only takes its draws of the cue's dice, and is logged as stopped.
};

/// The editor's play: this very cue, whatever banks are open and whatever its stack holds.
struct Preview {
    CueId cue{};
    std::optional<std::size_t> clip; ///< Instead of the shuffle's choice.
    std::optional<Frames> fromFrame; ///< In the clip's own frames.
    std::optional<bool> loop;
    PartPath part; ///< Only this part, as it sounds within the cue. The clip is then one of its own.
};

/// Plays sound that the game supplies as it goes. `SetPlay` with `loop` off ends it once all that has played.
struct OpenFeed {
    Play play;                      ///< Its cue, if it names one, gives the settings. Its `loop` is not read.
    std::optional<std::string> bus; ///< Replaces the cue's.
    int rateHz = outputRateHz;
    int channels = 2;
    double bufferMs = 40;
    double capacityMs = 1000;
};

/// Stops the plays, and switches off the emitters, that match all that is given. With nothing given, everything.
/// It also calls off those that were asked for before it, and are scheduled for later.
struct Stop {
    std::optional<PlayHandle> play;
    std::optional<double> fadeMs; ///< With none, the cue's fade-out.
    std::optional<std::string> owner;
    std::optional<std::string> scope; ///< Alone, it also forgets the identities seen in that scope.
    std::optional<std::int64_t> identity;
    std::optional<std::string> cue;
    bool tail = true; ///< False stops at once, with no tail and no wait for a loop's end.
};

/// Replaces what a play was given, from the time it is asked for until it has faded out. Its layers take the gain,
/// position, distance and parameters, and a phrase's notes take the pan and pitch too.
struct SetPlay {
    PlayHandle play;
    std::optional<double> gainDb;
    std::optional<double> pan;
    std::optional<double> pitchSt;
    std::optional<bool> loop;
    std::optional<Position> position;
    std::optional<double> distance;
    std::vector<ParameterValue> parameters;
    std::optional<double> fadeMs; ///< The time that the gain, pan, pitch and parameters take.
    std::optional<double> fromMs; ///< Seeks.
    std::optional<bool> paused;
};

struct SetParameter {
    std::string parameter;
    double value = 0;
    std::optional<PlayHandle> play; ///< For this play alone.
    std::string label;              ///< In place of the value, unless it is empty.
    std::optional<double> fadeMs;   ///< Replaces the parameter's own rates.
};

struct SetListener {
    std::optional<Position> position;
    std::optional<Position> right; ///< The direction of its right ear, of any length but 0.
};

/// States all of an emitter. Stating the same again changes nothing, so a game may do it every frame.
struct SetEmitter {
    std::string emitter;
    bool on = true;
    Play play; ///< Its `loop` and `identity` are not read.
    // These replace the cue's own.
    std::optional<double> intervalMs;
    std::optional<double> intervalJitterMs;
    std::optional<double> fadeMs; ///< For the sound that is switched off or replaced.
};

struct StartStack {
    std::string stack;
};

struct ClearStack {
    std::string stack;
    std::optional<double> fadeMs;
};

/// Holds a bus and those that feed it. Plays that come to a paused bus wait.
struct Pause {
    std::string bus = masterBusName;
};

struct Resume {
    std::string bus = masterBusName;
};

// Names are resolved when a command is sent, so these two act on the commands sent after them, whatever their frames.
struct OpenBank {
    std::string bank;
};

struct CloseBank {
    std::string bank;
};

/// Replaces a cue's own settings for later plays.
struct SetCue {
    std::string cue;
    std::optional<double> gainDb;
    std::optional<double> pan;
    std::optional<bool> loop;
};

struct SetBus {
    std::string bus;
    std::optional<double> gainDb;
    std::optional<bool> mute;
    std::optional<double> fadeMs;
};

inline constexpr double leastTimeScale = 0.01;
inline constexpr double mostTimeScale = 4;

/// Slows down or speeds up the sounds of a bus and of those that feed it, with their delays and intervals.
struct SetTimeScale {
    double scale = 1;
    std::string bus = masterBusName;
    std::optional<double> fadeMs;
};

struct SetSnapshot {
    std::string snapshot;
    bool on = true;
    std::optional<double> fadeMs; ///< Replaces the snapshot's own.
};

/// Asking for the score that plays calls off a change that waits, and restarts nothing.
struct SetScore {
    std::optional<std::string> score; ///< With none, the music stops.
    std::optional<Sync> sync;         ///< Replaces the score's own. A stop's default is at once.
    std::optional<double> fadeMs;     ///< Replaces the score's crossfade or, for a stop, the cue's fade-out.
};

// In these four the project chooses the cue, and `play` holds the rest of what a play can be given.
// A message and an event fire the last trigger that matches.
struct Message {
    std::string text;
    Play play;
};

struct GameEvent {
    std::string name;
    EventValues values;
    Play play;
    std::string emitter; ///< The trigger's cue goes on this emitter, instead of playing once. Empty for none.
};

/// The notes are layers of one play.
struct PlayNotes {
    std::string instrument;
    std::string notes; ///< A to G in either letter case. Other characters are passed over.
    Play play;
    std::optional<double> noteMs; ///< Replaces the instrument's own.
};

/// With no such line, its play is logged as missing.
struct Say {
    std::string text;
    SpeakingVoice voice;
    Play play;
};

/// A phrase's further notes are left out.
inline constexpr std::size_t maxPhraseNotes = 256;
/// Where a line queues when neither the command nor its cue names a stack, if the project has it.
inline constexpr const char* voiceStackName = "voice";

/// In the order that the editor lists them. Each needs a row in command_table.cpp, and an `apply` in controller.cpp.
using Command = std::variant<Play, SetEmitter, SetPlay, Stop, GameEvent, Message, Say, PlayNotes, SetScore,
                             SetParameter, SetSnapshot, SetListener, StartStack, ClearStack, Pause, Resume, SetBus,
                             SetTimeScale, SetCue, OpenBank, CloseBank, OpenFeed, Preview>;

/// What a file has in place of the handles of plays. Each is empty for none.
struct Labels {
    std::string given; ///< To the plays that the command makes. It names those of the latest step that gave it.
    std::string used;  ///< Of the plays that the command acts on.
};

/// What the command gives the play that it makes, or null.
Play* playOf(Command& command);
/// The play that the command acts on.
std::optional<PlayHandle> targetOf(const Command& command);
/// Does nothing to a command that cannot act on a play.
void setTarget(Command& command, PlayHandle play);

} // namespace cuestack
