#pragma once

#include "models/edits/field_edits.h"

namespace cuestack {

/// A playlist of these cues that offers to hand over after each, and goes round.
ScoreId addScore(Catalog& draft, const std::string& wantedName, const std::vector<std::string>& cues);

// Jumps keep leading to the steps that they led to.
void insertSteps(Score& score, std::size_t before, const std::vector<ScoreStep>& steps);
void removeSteps(Score& score, const std::vector<std::size_t>& indexes);
void swapSteps(Score& score, std::size_t a, std::size_t b);

/// A step drops what its new kind has no use for.
void setStepField(Score& score, std::size_t index, const Field<ScoreStep>& field, const Entry& entry);
/// Several cues make it a pick.
void setStepCues(ScoreStep& step, std::vector<std::string> cues);

} // namespace cuestack
