#pragma once

#include "models/workspace/workspace.h"

class QWidget;

namespace cuestack {

/// Says which cues queue in the stack, and asks first, when any do.
void deleteStack(QWidget* parent, Workspace& workspace, StackId stack);

/// Whether starting it plays anything. When not, the designer is told what to do instead.
bool hasTracksToStart(Document& document, StackId stack);

/// For a question about cues: the first few names, then how many more there are.
QString someCueNames(const Catalog& catalog, const std::vector<CueId>& cues);

} // namespace cuestack
