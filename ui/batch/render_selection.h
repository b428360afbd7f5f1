#pragma once

#include "models/workspace.h"

class QWidget;

namespace cuestack {

/// Asks where, then renders the selected cues to WAV in the background: a file for each, or all in one.
void renderSelection(QWidget* parent, Workspace& workspace);

} // namespace cuestack
