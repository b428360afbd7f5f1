#pragma once

#include "models/workspace.h"

class QWidget;

/// Each is one undo step, and deletes no file.
namespace cuestack {

/// The selected cues. Asks first only when a stack uses one of them, and says where.
void deleteCues(QWidget* parent, Workspace& workspace);
/// With its cues. Asks first unless it is empty.
void deleteScore(QWidget* parent, Workspace& workspace, ScoreId score);
void deleteBank(QWidget* parent, Workspace& workspace, BankId bank);

} // namespace cuestack
