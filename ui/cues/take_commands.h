#pragma once

#include "models/workspace/workspace.h"

class QWidget;

/// Commands on the selected cues' clips. Each is one undo step, and returns a line for the status bar, if any.
namespace cuestack {

QString splitSelectedCues(Workspace& workspace);
QString joinSelectedCues(Workspace& workspace);
QString trimSelectedCues(QWidget* parent, Workspace& workspace);

} // namespace cuestack
