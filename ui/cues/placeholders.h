#pragma once

#include "models/workspace/workspace.h"

class QWidget;

namespace cuestack {

/// Gives a synthesised clip to each line with no recording, as one edit. Returns a sentence on what was done, if
/// anything.
QString makePlaceholders(QWidget* parent, Workspace& workspace);

} // namespace cuestack
