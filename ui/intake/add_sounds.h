#pragma once

#include "models/workspace.h"

class QWidget;

namespace cuestack {

/// Scans for sounds, previews the cues they would make, adds those as one undo step and selects them.
/// `bank` is the one offered first.
void addSounds(QWidget* parent, Workspace& workspace, const QStringList& filesOrFolders, std::optional<BankId> bank);
/// Appends the sounds to a cue's clips as one undo step, with no preview.
void addClipsTo(QWidget* parent, Workspace& workspace, CueId cue, const QStringList& files);

/// For a file dialog: the formats that can be played, then all files.
QString soundFileFilter();
/// Empty when cancelled. Both start where the last choice was made.
QStringList chooseSoundFiles(QWidget* parent);
QString chooseSoundFolder(QWidget* parent);

} // namespace cuestack
