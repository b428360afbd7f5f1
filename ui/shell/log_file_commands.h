#pragma once

#include "ui/shell/commands.h"

namespace cuestack {

/// "Write log to file…" and "Write statistics to file…", each ticked while it writes.
void addLogFileCommands(QWidget* window, Workspace& workspace, Commands& commands, QMenu* menu);

} // namespace cuestack
