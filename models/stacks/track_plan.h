#pragma once

#include "engine/catalog/name_index.h"
#include "engine/catalog/problem.h"

#include <map>

namespace cuestack {

/// What starting an idle stack will do with one track.
struct TrackPlan {
    enum class Fate { Plays, OverLimit, BankClosed, Missing };

    Fate fate = Fate::OverLimit;
    std::size_t turn = 0; ///< From 1, for one that plays.
    int priority = 0;     ///< Its own, or else its cue's.
    std::optional<CueId> cue;
};

/// What the project check found wrong with tracks' sounds, by target.
using TargetProblems = std::map<std::string, Problem>;
TargetProblems targetProblemsIn(const Problems& problems);

/// A track that finds no sound takes no turn and no room under the limit.
std::vector<TrackPlan> planTracks(const Catalog& catalog, const NameIndex& names, const Stack& stack,
                                  const TargetProblems& problems);

} // namespace cuestack
