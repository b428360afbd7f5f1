#pragma once

#include "engine/catalog/catalog.h"
#include "models/edits/cue_edits.h"

namespace cuestack {

/// Units that are dealt out among some cues in turn, as Fire deals them.
struct Crowd {
    std::vector<std::string> cues;
    int units = 0;
    double spreadMs = 0;
    std::optional<double> everyMs; ///< With none, each unit plays once.
};

std::vector<std::string> namesOfCues(const Catalog& catalog, const std::vector<CueId>& cues);
/// A step for each cue that gets a unit.
std::vector<Json> stepsOf(const Crowd& crowd);
/// A scenario of only the crowd, in whole seconds, with `tailMs` for its last play to end.
Json scenarioOf(const Crowd& crowd, double tailMs);

} // namespace cuestack
