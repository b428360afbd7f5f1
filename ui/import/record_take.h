#pragma once

#include "models/workspace/workspace.h"

class QWidget;

namespace cuestack {

/// Records a scratch take from a microphone as a further clip of the cue or, with none, as a new cue in the bank
/// being browsed. Keeping it is one undo step.
void recordTake(QWidget* parent, Workspace& workspace, std::optional<CueId> cue);

} // namespace cuestack
