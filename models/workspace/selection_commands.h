#pragma once

#include "models/workspace/workspace.h"

/// Commands on what is selected. Each is one undo step, and selects what it makes.
namespace cuestack {

/// Under its kind's noun. A score, an instrument or a trigger starts with the selected cues.
bool newRecord(Workspace& workspace, const KindInfo& kind);

// The selected cues are the likeliest guess at what these play, and can be typed over.
Trigger startingTrigger(const Workspace& workspace, bool isEvent);
ScoreStep startingStep(const Workspace& workspace, StepKind kind);

/// The selected cues, or whatever was chosen since.
void duplicateSubject(Workspace& workspace);

void sendCuesToBank(Workspace& workspace, const std::vector<CueId>& cues, BankId bank, bool copies);
/// A ranked record takes the place of another in its list, and a folder goes inside another.
void moveSubjectOnto(Document& document, const Subject& moved, const Subject& onto);
/// The chosen record, by this many places down its list.
void shiftSubject(Workspace& workspace, int places);

} // namespace cuestack
