#pragma once

#include "engine/catalog/queries/name_index.h"

/// Corrects how takes were grouped. What an import remembers goes with each clip, so a later delivery follows.
namespace cuestack {

/// Makes a cue of each clip, named as its file and with the cue's settings. The cue itself becomes the first, so that
/// whatever names it still plays. Returns them all.
std::vector<CueId> splitCue(Catalog& draft, CueId cue);
/// The same for each. Refuses cues of which none has several clips.
std::vector<CueId> splitCues(Catalog& draft, const std::vector<CueId>& cues);

/// Gives the first cue the others' clips, at the gain and pitch that they had, and their names as aliases. It is
/// renamed to what the names have in common, where that is free.
void joinCues(Catalog& draft, const NameIndex& names, const std::vector<CueId>& cues);

} // namespace cuestack
