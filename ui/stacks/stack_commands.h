#pragma once

#include "models/workspace.h"

class QWidget;

namespace cuestack {

/// Says which cues queue in the stack, and asks first, when any do.
void deleteStack(QWidget* parent, Workspace& workspace, StackId stack);

/// For a question about cues: the first few names, then how many more there are.
QString someCueNames(const Catalog& catalog, const std::vector<CueId>& cues);

} // namespace cuestack
