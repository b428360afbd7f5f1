#pragma once

#include "engine/base/ids.h"
#include "engine/catalog/choices.h"
#include "engine/catalog/curve.h"
#include "engine/json/json.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cuestack {

inline constexpr double silenceDb = -96;
inline constexpr double maxGainDb = 24;
inline constexpr double maxPitchSt = 24;
/// A low-pass at or above this is off.
inline constexpr double openLowpassHz = 20'000;
/// For distances, coordinates and the values of parameters.
inline constexpr double maxMagnitude = 1e9;

/// Members that this version does not know, kept so that saving loses nothing. Their comments are the record's.
using UnknownKeys = std::vector<Json>;

/// Where a record stood when it was read. Not part of its value.
struct SourceLine {
    int number = 0;
    bool operator==(const SourceLine& /*other*/) const { return true; }
};

/// A record with a name of its own. Its aliases are other names that find it, such as those it had before.
template <class Record>
concept Named = requires(Record record) {
    record.aliases;
};

/// Cuts count the file's own frames, and an end is exclusive.
struct Clip {
    std::string file;
    double gainDb = 0;
    std::int64_t startFrame = 0;
    std::optional<std::int64_t> endFrame;
    std::optional<std::int64_t> loopStartFrame;
    std::optional<std::int64_t> loopEndFrame;
    double weight = 1;
    double pitchSt = 0;
    std::optional<bool> loop; ///< With none, as the cue.
    bool placeholder = false; ///< Synthesised speech that stands in for a recording.
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    bool operator==(const Clip&) const = default;
};

/// Maps a parameter's value onto one setting.
struct Curve {
    std::string parameter;
    CurveTarget target = CurveTarget::GainDb;
    std::vector<Point> points; ///< At least one, in rising x.
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    Scale yScale() const noexcept { return target == CurveTarget::LowpassHz ? Scale::Logarithmic : Scale::Linear; }
    bool operator==(const Curve&) const = default;
};

struct Cue {
    using Id = CueId;

    std::string name;
    BankId bank{};
    std::vector<Clip> clips;
    double gainDb = 0;
    double pan = 0;
    double pitchSt = 0;
    bool loop = false;
    double fadeInMs = 0;
    double fadeOutMs = 0;
    double gainRandomDb = 0;
    double pitchRandomSt = 0;
    bool allowRepeat = false;
    ClipMode mode = ClipMode::Shuffle;
    int priority = 100;
    std::optional<std::string> stack;
    std::string bus = masterBusName;
    std::vector<std::string> aliases;
    double delayMs = 0;
    std::optional<int> limit;
    std::optional<int> ownerLimit;
    WhenFull whenFull = WhenFull::Discard;
    WhenFull ownerWhenFull = WhenFull::Discard;
    bool protectAttack = false;
    Space space = Space::ThreeD;
    double cooldownMs = 0;
    std::optional<double> deadlineMs;
    double intervalMs = 0; ///< 0 for an emitter that loops.
    double intervalJitterMs = 0;
    std::optional<bool> stream;     ///< With none, by its length.
    std::optional<double> tempoBpm; ///< Of its files, before any pitch.
    int beatsPerBar = 4;
    double firstBarMs = 0;
    std::optional<int> bars; ///< With none, a score plays it to its end.
    std::optional<std::string> text;
    std::optional<std::string> speaker;
    std::optional<Gender> gender;
    std::optional<std::string> tone;
    std::vector<std::string> layers;
    std::vector<Point> falloff;
    std::vector<double> panWeights; ///< Empty, or the six that `panWeightFields` describes.
    std::vector<Curve> curves;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    bool operator==(const Cue&) const = default;
};

struct Bank {
    using Id = BankId;

    std::string name;
    std::optional<std::string> file; ///< Absent when its cues are written in the project file.
    bool open = true;
    int rank = 0;            ///< Banks are listed, and start open, in rising rank.
    bool unreadable = false; ///< Its file has errors: it holds no cues, and the file is never written.
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    UnknownKeys unknownInFile;
    bool preload = false;
    BankEncoding encoding = BankEncoding::Copy;
    double oggQuality = 5;
    SourceLine line;
    Comments comments;
    Comments commentsInFile; ///< Those of its own file that stand in no cue.

    bool operator==(const Bank&) const = default;
};

struct Track {
    std::string target;
    std::optional<bool> async;
    std::optional<int> priority;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    bool operator==(const Track&) const = default;
};

struct Stack {
    using Id = StackId;

    std::string name;
    std::optional<int> limit;
    bool async = true;
    std::vector<Track> tracks;
    int rank = 0; ///< Stacks are listed in rising rank.
    WhenFull whenFull = WhenFull::Discard;
    std::optional<double> maxWaitMs;
    double mergeMs = 0;
    double startJitterMs = 0;
    double crossfadeMs = 0;
    bool repeat = false;
    bool cutIn = false;
    std::optional<int> emitterLimit;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    bool operator==(const Stack&) const = default;
};

/// Passes a bus's output to another as well as to its parent.
struct Send {
    std::string bus;
    double gainDb = 0;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    bool operator==(const Send&) const = default;
};

/// Lowers the bus that holds it while a play sounds on another.
struct Duck {
    std::string bus;
    double gainDb = -12;
    double attackMs = 50;
    double holdMs = 0;
    double releaseMs = 500;
    double thresholdDb = -60;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    bool operator==(const Duck&) const = default;
};

struct Bus {
    using Id = BusId;

    std::string name;
    std::string parent = masterBusName; ///< Ignored on the master bus.
    double gainDb = 0;
    bool mute = false;
    std::vector<Curve> curves;
    std::optional<double> highpassHz;
    std::optional<double> lowpassHz;
    std::optional<double> reverbDecayMs; ///< With none, it has no reverb.
    double reverbPredelayMs = 0;
    double reverbDampingHz = 6000;
    double reverbDryDb = silenceDb;
    std::optional<double> limiterCeilingDb; ///< With none, it has no limiter.
    double limiterReleaseMs = 100;
    std::vector<Send> sends;
    std::vector<Duck> duckedBy;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    bool operator==(const Bus&) const = default;
};

/// What a snapshot does to one bus.
struct SnapshotLevel {
    std::string bus;
    double gainDb = 0;
    std::optional<double> lowpassHz;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    bool operator==(const SnapshotLevel&) const = default;
};

/// Changes to the mix that the game switches on and off.
struct Snapshot {
    using Id = SnapshotId;

    std::string name;
    double fadeMs = 0;
    std::optional<std::string> group;
    std::vector<SnapshotLevel> buses;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    bool operator==(const Snapshot&) const = default;
};

/// A number that the game sets, for curves to follow.
struct Parameter {
    using Id = ParameterId;

    std::string name;
    double min = 0;
    double max = 1;
    double defaultValue = 0;
    bool fromDistance = false;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;

    bool operator==(const Parameter&) const = default;
};

struct VoiceLimits {
    int physical = 128;
    int logical = 2048;
    double identityWindowMs = 5000;
    double outageWaitMs = 500;
    UnknownKeys unknown;
    Comments comments;

    bool operator==(const VoiceLimits&) const = default;
};

struct MediaLimits {
    int cacheMib = 256;
    int maxSounds = 4096;
    int queuedLoads = 256;
    int workers = 3;
    double streamFromMs = 20'000;
    bool refuseDamaged = false;
    UnknownKeys unknown;
    Comments comments;

    bool operator==(const MediaLimits&) const = default;
};

} // namespace cuestack
