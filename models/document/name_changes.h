#pragma once

#include "engine/catalog/name_index.h"
#include "models/document/content.h"

namespace cuestack {

/// The scenes as they must read to mean after an edit what they meant before it. A cue keeps a name that still finds
/// it, as it would in game code.
Scenes withNamesFollowed(Scenes scenes, const Catalog& before, const NameIndex& cuesBefore, const Catalog& after);

/// The saved revision with the edited one's names, so that one scene plays on both.
Catalog underNewNames(Catalog saved, Catalog edited);

} // namespace cuestack
