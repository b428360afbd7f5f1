#pragma once

#include "models/workspace/workspace.h"

class QWidget;

namespace cuestack {

/// Renames the selected cues by a rule, with a preview, as one undo step.
void batchRename(QWidget* parent, Workspace& workspace);

} // namespace cuestack
