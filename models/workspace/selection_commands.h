#pragma once

#include "models/workspace/workspace.h"

/// Commands on what is selected. Each is one undo step, and selects what it makes.
namespace cuestack {

bool newCue(Workspace& workspace);
bool newBank(Workspace& workspace);
bool newStack(Workspace& workspace);

/// The selected cues, or the stack or bank chosen since.
void duplicateSubject(Workspace& workspace);

/// Turns it on unless every selected cue has it on.
void toggleLoop(Workspace& workspace);
void sendCuesToBank(Workspace& workspace, const std::vector<CueId>& cues, BankId bank, bool copies);
/// A bank or a stack takes the place of another in its list.
void moveSubjectOnto(Document& document, const Subject& moved, const Subject& onto);
/// The chosen bank or stack, by this many places down its list.
void shiftSubject(Workspace& workspace, int places);

} // namespace cuestack
