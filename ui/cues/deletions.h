#pragma once

#include "models/workspace/workspace.h"

class QWidget;

/// Each is one undo step, and deletes no file.
namespace cuestack {

/// The selected cues. Asks first only when a stack uses one of them, and says where.
void deleteCues(QWidget* parent, Workspace& workspace);
/// Asks first when a trigger asks for it.
void deleteScore(QWidget* parent, Workspace& workspace, ScoreId score);
/// With its cues. Asks first unless it is empty.
void deleteBank(QWidget* parent, Workspace& workspace, BankId bank);
/// Whatever was selected last, of any kind.
void deleteSubject(QWidget* parent, Workspace& workspace);

} // namespace cuestack
