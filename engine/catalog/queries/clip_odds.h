#pragma once

#include "engine/catalog/records.h"

namespace cuestack {

/// Whether its clips are picked by their weights, as against evenly.
bool usesWeights(const Cue& cue) noexcept;
/// Whether no clip may start twice running.
bool avoidsRepeats(const Cue& cue) noexcept;

/// The share of plays that each clip gets in the long run. Barring repeats evens out the weights: of two clips, each
/// gets half. In a join every clip is in every play.
std::vector<double> clipOdds(const Cue& cue);

} // namespace cuestack
