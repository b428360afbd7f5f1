#pragma once

#include "models/workspace/workspace.h"

/// What the editor says of whatever is selected.
namespace cuestack {

/// Its name, the number of cues, or the project's title.
QString headingOfSelection(const Workspace& workspace);
/// A line or two on what it is.
QString descriptionOfSelection(const Workspace& workspace);
/// What follows from its settings, and so comes and goes with them. Mostly empty.
QString footnoteOfSelection(const Workspace& workspace);

/// How many cues are heard with it, as a sentence.
QString describeFalloffUse(const Catalog& catalog, FalloffId falloff);

/// The first few names, then how many more there are.
QString someCueNames(const Catalog& catalog, const std::vector<CueId>& cues);

} // namespace cuestack
