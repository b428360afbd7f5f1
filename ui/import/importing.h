#pragma once

#include "models/import/sounds/found_sounds.h"
#include "models/import/sounds/sound_store.h"
#include "models/workspace/workspace.h"

class QWidget;

namespace cuestack {

/// Scans files and folders, previews what they would bring, imports that as one undo step and selects its cues.
/// `bank` is the one offered first.
void importSources(QWidget* parent, Workspace& workspace, const QStringList& filesOrFolders,
                   std::optional<BankId> bank);
/// Appends the sounds to a cue's clips as one undo step, with no preview.
void addClipsTo(QWidget* parent, Workspace& workspace, CueId cue, const QStringList& files);

// For a place that takes only sounds. Both say what they leave out, and give nothing when cancelled.
std::vector<FoundSound> findSounds(QWidget* parent, const Document& document,
                                   const std::vector<std::filesystem::path>& sources);
/// The files to play: conversions and, if `copies`, copies in the project.
std::vector<std::filesystem::path> bringSoundsIn(QWidget* parent, const Document& document,
                                                 const std::vector<FoundSound>& sounds, bool copies,
                                                 std::vector<std::filesystem::path>* filesMade = nullptr);

/// Both, as the settings say. `made` takes the files to remove if the edit is refused.
std::vector<std::filesystem::path> bringFilesIn(QWidget* parent, const Document& document, const QStringList& files,
                                                StoredSounds& made);

/// Converts these sounds of the project, by their paths in it, and has whatever plays them follow, as one undo step.
void convertSounds(QWidget* parent, Document& document, const std::set<std::string>& paths);

/// For a file dialog: the formats that can be played, then all files.
QString soundFileFilter();
/// Empty when cancelled. All three start where the last choice was made.
QStringList chooseSoundFiles(QWidget* parent);
QStringList chooseFilesToImport(QWidget* parent);
QString chooseSoundFolder(QWidget* parent);

} // namespace cuestack
