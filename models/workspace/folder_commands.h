#pragma once

#include "models/workspace/workspace.h"

/// Each is one undo step. A path that is typed may name folders that are not there yet, and an empty one names none.
namespace cuestack {

/// Selects it, but leaves the table as it is, so that cues can be dragged in.
bool newFolder(Workspace& workspace, std::optional<FolderId> within);
void sendCuesToFolder(Document& document, const std::vector<CueId>& cues, const QString& path);
void sendFolderToFolder(Document& document, FolderId folder, const QString& path);

/// Such as `Gain (-3 dB), for 12 cues`, for each setting that some cue is heard with differently afterwards.
QStringList soundChangesOfRemoving(const Catalog& catalog, FolderId folder);

} // namespace cuestack
