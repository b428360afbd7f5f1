#pragma once

#include "engine/catalog/ids.h"
#include "engine/catalog/json.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cuestack {

inline constexpr double silenceDb = -96;
inline constexpr double maxGainDb = 24;
inline constexpr double maxPitchSt = 24;

/// Members that this version does not know, kept so that saving loses nothing.
using UnknownKeys = std::vector<Json>;

/// Where a record stood when it was read. Not part of its value.
struct SourceLine {
    int number = 0;
    bool operator==(const SourceLine& /*other*/) const { return true; }
};

/// Cuts count the file's own frames, and an end is exclusive.
struct Clip {
    std::string file;
    double gainDb = 0;
    std::int64_t startFrame = 0;
    std::optional<std::int64_t> endFrame;
    std::optional<std::int64_t> loopStartFrame;
    std::optional<std::int64_t> loopEndFrame;
    UnknownKeys unknown;
    SourceLine line;

    bool operator==(const Clip&) const = default;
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
    int priority = 100;
    std::optional<std::string> stack;
    std::string bus = masterBusName;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;

    bool operator==(const Cue&) const = default;
};

struct Bank {
    using Id = BankId;

    std::string name;
    std::optional<std::string> file; ///< Absent when its cues are written in the project file.
    bool open = true;
    int rank = 0;            ///< Banks are listed, and start open, in rising rank.
    bool unreadable = false; ///< Its file has errors: it holds no cues, and the file is never written.
    UnknownKeys unknown;
    UnknownKeys unknownInFile;
    SourceLine line;

    bool operator==(const Bank&) const = default;
};

struct Track {
    std::string target;
    std::optional<bool> async;
    std::optional<int> priority;
    UnknownKeys unknown;
    SourceLine line;

    bool operator==(const Track&) const = default;
};

struct Stack {
    using Id = StackId;

    std::string name;
    std::optional<int> limit;
    bool async = true;
    std::vector<Track> tracks;
    int rank = 0; ///< Stacks are listed in rising rank.
    UnknownKeys unknown;
    SourceLine line;

    bool operator==(const Stack&) const = default;
};

struct Bus {
    using Id = BusId;

    std::string name;
    std::string parent = masterBusName; ///< Ignored on the master bus.
    double gainDb = 0;
    bool mute = false;
    UnknownKeys unknown;
    SourceLine line;

    bool operator==(const Bus&) const = default;
};

struct VoiceLimits {
    int physical = 128;
    int logical = 2048;
    UnknownKeys unknown;

    bool operator==(const VoiceLimits&) const = default;
};

} // namespace cuestack
