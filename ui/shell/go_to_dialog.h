#pragma once

#include "models/tables/cue_table_model.h"

class QAction;
class QWidget;

namespace cuestack {

/// Finds a cue, bank, stack, bus or menu command by a few typed letters, then goes to it or runs it.
void goTo(QWidget* window, Workspace& workspace, CueTableModel& cues, const QList<QAction*>& menus);

} // namespace cuestack
