#pragma once

#include "engine/catalog/cue_records.h"
#include "engine/catalog/game_records.h"
#include "engine/catalog/mix_records.h"
#include "engine/catalog/stack_records.h"

/// Every record, each with its `Schema`. The settings of each header's records are in the source file of its name.
namespace cuestack {

struct VoiceLimits {
    int physical = 128;
    int logical = 2048;
    double identityWindowMs = 5000;
    double outageWaitMs = 500;
    UnknownKeys unknown;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const VoiceLimits&) const = default;
};

template <>
struct Schema<VoiceLimits> {
    static Fields<VoiceLimits> fields();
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
    SetDefaults setDefaults;

    bool operator==(const MediaLimits&) const = default;
};

template <>
struct Schema<MediaLimits> {
    static Fields<MediaLimits> fields();
};

} // namespace cuestack
