#pragma once

#include "models/document/document.h"

namespace cuestack {

/// Has the bus feed another, as one undo step. A cycle is refused.
bool sendBusTo(Document& document, BusId bus, BusId parent);
/// Why `sendBusTo` would refuse; empty when it would not.
QString refusalToSend(const Catalog& catalog, BusId bus, BusId parent);
bool sendCuesTo(Document& document, const std::vector<CueId>& cues, BusId bus);
bool toggleMute(Document& document, BusId bus);
/// Adds the bus's `Send` or `Duck` that names the other, or removes the one that it has.
template <class Link>
bool toggleLink(Document& document, BusId bus, BusId other);

} // namespace cuestack
