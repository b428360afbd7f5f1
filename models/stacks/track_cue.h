#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/edits/stack_edits.h"

namespace cuestack {

/// Adds a cue whose clip is the file that this track names, and points every track with that target at it.
/// What each track plays stays the same. `names` indexes the draft as it was before the call.
CueId makeCueOfTrack(Catalog& draft, const NameIndex& names, const std::filesystem::path& folder, TrackRef track);

} // namespace cuestack
