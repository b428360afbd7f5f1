#pragma once

#include "engine/catalog/catalog.h"
#include "models/scenarios/replay/play_log.h"

#include <QString>

namespace cuestack {

/// Why a play was dropped, stolen, missing or held back: the rule, and the plays that held the places. Or why it
/// took a part, or what its action did. The log must have been given all of the decision's frame.
QString explain(const Decision& decision, const PlayLog& log, const Catalog& catalog);

} // namespace cuestack
