#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/merge/content.h"

namespace cuestack {

/// Has all that uses a parameter's labels, or their places, follow an edit of the list. `before` is the parameter as
/// it was.
void followLabels(Content& draft, const NameIndex& names, ParameterId parameter, const Parameter& before);

} // namespace cuestack
