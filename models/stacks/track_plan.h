#pragma once

#include "engine/base/problem.h"
#include "engine/catalog/queries/inheritance.h"
#include "engine/catalog/queries/name_index.h"

#include <map>

namespace cuestack {

/// What starting an idle stack will do with one track.
struct TrackPlan {
    enum class Outcome { Plays, OverLimit, BankClosed, Missing };

    Outcome outcome = Outcome::OverLimit;
    std::size_t turn = 0; ///< From 1, for one that plays.
    int priority = 0;     ///< Its own, or else its cue's or that cue's folder's.
    std::optional<CueId> cue;
};

/// What the project check found wrong with tracks' sounds, by target.
using TargetProblems = std::map<std::string, Problem>;
TargetProblems targetProblemsIn(const Problems& problems);

/// A track that finds no sound takes no turn and no room under the limit.
std::vector<TrackPlan> planTracks(const Catalog& catalog, const NameIndex& names, const Inheritance& inheritance,
                                  const Stack& stack, const TargetProblems& problems);

} // namespace cuestack
