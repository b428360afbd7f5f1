#pragma once

#include "models/workspace/workspace.h"

class QWidget;

namespace cuestack {

/// Says what feeds the bus, and asks first, when anything does.
void deleteBus(QWidget* parent, Workspace& workspace, BusId bus);
/// Has the bus feed another, as one undo step. A cycle is refused.
bool sendBusTo(Document& document, BusId bus, BusId parent);
/// Why `sendBusTo` would refuse; empty when it would not.
QString refusalToSend(const Catalog& catalog, BusId bus, BusId parent);
bool sendCuesTo(Document& document, const std::vector<CueId>& cues, BusId bus);
bool toggleMute(Document& document, BusId bus);

} // namespace cuestack
