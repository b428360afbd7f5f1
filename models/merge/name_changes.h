#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/merge/content.h"

namespace cuestack {

using NewNames = std::map<Subject, std::string>;

/// Gives records these names all at once, so two may trade them, and has each reference follow. It adds no alias, and
/// passes over records that the draft lacks.
void takeNames(Catalog& draft, const NewNames& names);

/// The scenarios as they must read to mean after an edit what they meant before it. A cue keeps a name that still finds
/// it, as it would in game code.
Scenarios withNamesFollowed(Scenarios scenarios, const Catalog& before, const NameIndex& cuesBefore,
                            const Catalog& after);

/// The saved revision with the edited one's names, so that one scenario plays on both.
Catalog underNewNames(Catalog saved, const Catalog& edited);

} // namespace cuestack
