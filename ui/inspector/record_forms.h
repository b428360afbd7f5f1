#pragma once

#include "models/workspace/workspace.h"

namespace cuestack {

class FieldForm;

/// A form for the project and one for each kind, by the index of a `Subject`. Each shows the settings and the lists
/// that the schema gives, of whatever is selected. Refresh one only while its kind is. Cues and folders share one.
std::vector<FieldForm*> makeRecordForms(Workspace& workspace, const std::function<void()>& showCurves);

} // namespace cuestack
