#pragma once

#include "engine/catalog/checks/cue_survey.h"
#include "engine/catalog/checks/finding.h"

namespace cuestack {

/// Steps that are incomplete, scores that never play, spin or never hand over, and tracks with no beat to wait for.
std::vector<Finding> checkScores(const Catalog& catalog, CueSurvey& survey);
/// Bad patterns, and triggers that can never win.
std::vector<Finding> checkTriggers(const Catalog& catalog);

} // namespace cuestack
