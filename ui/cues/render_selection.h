#pragma once

#include "models/workspace/workspace.h"

class QWidget;

namespace cuestack {

/// Asks where, then renders the selected cues or part to WAV in the background: a file for each, or all in one.
/// Returns a line for the status bar, which is empty when nothing was rendered.
QString renderSelection(QWidget* parent, Workspace& workspace);

} // namespace cuestack
