#pragma once

#include "models/parts/part_access.h"

/// Edits that make a cue of parts, or of a part.
namespace cuestack {

/// Makes a part a cue in the same bank, and leaves a part that plays it. The role and the delay stay with that part.
CueId makeCueOfPart(Catalog& draft, const NameIndex& names, const CuePart& holder, std::size_t step);
/// A new cue in the first one's bank, which plays these together. With `movesThem`, those that nothing else uses are
/// written into it and stop being cues.
CueId makeCueOfCues(Catalog& draft, const NameIndex& names, const std::vector<CueId>& cues, const std::string& name,
                    bool movesThem);
/// A new cue that plays these together. Refuses a name that the bank has.
CueId makeCueOfParts(Catalog& draft, const NameIndex& names, BankId bank, const std::string& name,
                     std::vector<Cue> parts);

} // namespace cuestack
