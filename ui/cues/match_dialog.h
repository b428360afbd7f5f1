#pragma once

#include "models/workspace/workspace.h"

class QWidget;

namespace cuestack {

/// Asks how to match the selected cues' loudness, and does it as one undo step. Returns what it did and what it left,
/// for the status bar, or nothing when it was cancelled.
QString matchLoudness(QWidget* parent, Workspace& workspace);

} // namespace cuestack
