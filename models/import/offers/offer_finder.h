#pragma once

#include "models/import/offers/part_offer.h"

namespace cuestack {

/// The switches and sequences that the names of these cues suggest, with no cue in two. A sound that the project has as
/// a cue of its own stays so.
std::vector<PartOffer> findOffers(const std::vector<ProposedCue>& cues, const Catalog& catalog, const NameIndex& names);

} // namespace cuestack
