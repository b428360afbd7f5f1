#pragma once

#include "engine/catalog/record_basics.h"

namespace cuestack {

struct Track {
    std::string target;
    std::optional<bool> async;
    std::optional<int> priority;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Track&) const = default;
};

template <>
struct Schema<Track> {
    static constexpr const char* noun = "track";
    static Fields<Track> fields();
    static constexpr auto references = std::tuple(
        referenceTo<Cue>(&Track::target, {.key = "target", .onDelete = OnDelete::RemoveElement, .mayBeFile = true}));
    static std::string identity(const Track& track) { return track.target; }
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
    SetDefaults setDefaults;

    bool operator==(const Stack&) const = default;
};

template <>
struct Schema<Stack> {
    struct Table {
        RecordTable<Stack> stacks;
    };
    static constexpr KindInfo kind{
        .key = "stacks", .noun = "stack", .limit = limits::stacks, .whenUnknown = ProblemKind::UnknownStack};
    static Fields<Stack> fields();
    static constexpr auto lists = listsOf(listOf(&Stack::tracks, {.key = "tracks",
                                                                  .noun = "track",
                                                                  .plural = "tracks",
                                                                  .counted = "tracks in a stack",
                                                                  .limit = limits::tracksPerStack}));
};

} // namespace cuestack
