#pragma once

#include "models/parts/part_access.h"

/// Edits of a holder's list of parts, and of its tail. Each returns where the parts that it made or moved now are.
namespace cuestack {

/// By its path from the project's folder.
Cue partOfFile(const std::string& file);
/// Refuses a cue that its name does not lead to, since a bank before its own has the same name.
Cue partNaming(const Catalog& catalog, const NameIndex& names, CueId cue);

/// Before the part at `place`, or else last. The holder's own clips first become one part, which plays together with
/// the new ones. In a switch or a blend each gets a role.
PartSteps addParts(Catalog& draft, const NameIndex& names, const CuePart& holder, std::vector<Cue> parts,
                   std::size_t place = SIZE_MAX);
/// In place of any that it had. Of several parts, each stop plays one.
PartSteps setTail(Catalog& draft, const CuePart& holder, std::vector<Cue> parts);
/// The tail becomes the last part, or one part becomes the tail.
PartSteps toggleTail(Catalog& draft, const NameIndex& names, const CuePart& holder, std::size_t step);

void removeParts(Catalog& draft, const CuePart& holder, const PartSteps& steps);
/// To before the part that is now at `place`. The tail stays. Parts that are listed in the order of their parameter
/// trade places on it too.
PartSteps moveParts(Catalog& draft, const CuePart& holder, const PartSteps& steps, std::size_t place);
PartSteps duplicateParts(Catalog& draft, const NameIndex& names, const CuePart& holder, const PartSteps& steps);

/// Puts them in one part that plays them together, and has the first one's place and role.
PartSteps groupParts(Catalog& draft, const CuePart& holder, const PartSteps& steps);
/// Puts a part's own parts or clips in its place, each with its settings and its role.
PartSteps ungroupPart(Catalog& draft, const NameIndex& names, const CuePart& holder, std::size_t step);

} // namespace cuestack
