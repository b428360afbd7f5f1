#pragma once

#include "models/problems/audio/clip_under_check.h"
#include "models/problems/audio/duplicate_sounds.h"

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
bool checkSilence(const ClipUnderCheck& sound);
/// Clipping in the file, and cancelling in mono: what no setting mends, so that once for a passage is enough.
void checkRecording(const ClipUnderCheck& sound);
/// Peaks over full scale, and DC offset. True if it clips the output.
bool checkLevels(const ClipUnderCheck& sound, const Route& route);
/// Parts that clip the output only when they are summed. `mix` is without the cue's own gain.
void checkSum(FindingList& list, const ClipHolder& whole, const Measurements& mix, const Route& route);
void checkDuplicate(const ClipUnderCheck& sound, const DuplicateSounds& duplicates);
/// For the audible takes among which one choice is made.
void checkTakes(std::span<const ClipUnderCheck> takes);

/// Clicks at the start, the end and the seam, and a late attack.
void checkEdges(const ClipUnderCheck& take);
/// The same for a join, and clicks between its chunks, each of which must be there.
void checkJoinEdges(std::span<const ClipUnderCheck> chunks, const Measurements& join);

} // namespace cuestack
