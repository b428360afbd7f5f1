#pragma once

#include "models/workspace.h"

class QWidget;

/// Commands on what is selected. Each is one undo step, and selects what it makes.
namespace cuestack {

bool newCue(Workspace& workspace);
bool newBank(Workspace& workspace);
bool newStack(Workspace& workspace);

/// The selected cues, or the stack or bank chosen since.
void duplicateSubject(Workspace& workspace);
/// The same, or a bus. Asks first when it is in use.
void deleteSubject(QWidget* parent, Workspace& workspace);

/// Turns it on unless every selected cue has it on.
void toggleLoop(Workspace& workspace);
void sendCuesToBank(Workspace& workspace, const std::vector<CueId>& cues, BankId bank, bool copies);
/// The chosen bank or stack, by this many places down its list.
void shiftSubject(Workspace& workspace, int places);

} // namespace cuestack
