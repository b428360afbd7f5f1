#pragma once

#include "models/lint/suspect.h"
#include "models/lint/twins.h"

/// The verdicts. docs/editor.md gives each threshold.
namespace cuestack {

/// What the buses between a cue and the output do to it.
struct Route {
    double gainDb = 0;
    bool hasLimiter = false;
    bool hasHighPass = false;
};

Route routeFrom(const Catalog& catalog, BusId bus);

/// True if it is silent, in which case no other check applies.
bool checkSilence(const Suspect& sound);
/// Clipping in the file, and cancelling in mono: what no setting mends, so that once for a passage is enough.
void checkRecording(const Suspect& sound);
/// Peaks over full scale, and DC offset.
void checkLevels(const Suspect& sound, const Route& route);
void checkTwin(const Suspect& sound, const Twins& twins);
/// For the audible takes of one cue.
void checkTakes(std::span<const Suspect> takes);

/// Clicks at the start, the end and the seam, and a late attack.
void checkEdges(const Suspect& take);
/// The same for a join, and clicks between its chunks, each of which must be there.
void checkJoinEdges(std::span<const Suspect> chunks, const Measurements& join);

} // namespace cuestack
