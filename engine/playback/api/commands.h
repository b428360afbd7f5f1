#pragma once

#include "engine/base/frames.h"
#include "engine/catalog/queries/line_index.h"
#include "engine/catalog/queries/trigger_index.h"

#include <compare>
#include <optional>
#include <string>
#include <vector>

namespace cuestack {

/// Names one play of one engine. Numbers are never reused, so a stale or foreign handle finds nothing.
struct PlayHandle {
    std::uint32_t engine = 0;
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

struct ParameterValue {
    std::string parameter;
    double value = 0;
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
};

/// The editor's play: this very cue, whatever banks are open and whatever its stack holds.
struct Preview {
    CueId cue{};
    std::optional<std::size_t> clip; ///< Instead of the shuffle's choice.
    std::optional<Frames> fromFrame; ///< In the clip's own frames.
    std::optional<bool> loop;
};

/// Stops the plays, and switches off the emitters, that match all that is given. With nothing given, everything.
/// It also calls off those that were asked for before it, and are scheduled for later.
struct Stop {
    std::optional<PlayHandle> play;
    std::optional<double> fadeMs; ///< With none, the cue's fade-out.
    std::optional<std::string> owner;
    std::optional<std::string> scope; ///< Alone, it also forgets the identities seen in that scope.
    std::optional<std::int64_t> identity;
};

/// Replaces what a play was given. Its layers take the gain, position, distance and parameters, and a phrase's
/// notes take the pan and pitch too.
struct SetPlay {
    PlayHandle play;
    std::optional<double> gainDb;
    std::optional<double> pan;
    std::optional<double> pitchSt;
    std::optional<bool> loop;
    std::optional<Position> position;
    std::optional<double> distance;
    std::vector<ParameterValue> parameters;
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
};

struct SetSnapshot {
    std::string snapshot;
    bool on = true;
    std::optional<double> fadeMs; ///< Replaces the snapshot's own.
};

struct SetScore {
    std::optional<std::string> score; ///< With none, the music stops.
    std::optional<Sync> sync;         ///< Replaces the score's own. A stop's default is at once.
    std::optional<double> fadeMs;     ///< Replaces the score's crossfade or, for a stop, the cue's fade-out.
};

// In these four the project chooses the cue, and `play` holds the rest of what a play can be given.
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

struct PlayNotes {
    std::string instrument;
    std::string notes; ///< A to G in either letter case. Other characters are passed over.
    Play play;
    std::optional<double> noteMs; ///< Replaces the instrument's own.
};

struct Say {
    std::string text;
    SpeakingVoice voice;
    Play play;
};

/// A phrase's further notes are left out.
inline constexpr std::size_t maxPhraseNotes = 256;
/// Where a line queues when neither the command nor its cue names a stack, if the project has it.
inline constexpr const char* voiceStackName = "voice";

/// What came of a message, an event or a line.
struct Answer {
    std::optional<TriggerId> trigger;
    std::optional<CueId> line;
    std::optional<PlayHandle> play;
};

/// The kinds of request that a project has answers for, so that a game need not word the others.
struct Capabilities {
    bool messages = false;
    bool events = false;
    bool notes = false;
    bool speech = false;
    bool scores = false;
};

} // namespace cuestack
