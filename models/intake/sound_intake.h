#pragma once

#include "engine/catalog/name_index.h"
#include "models/intake/sound_scan.h"

namespace cuestack {

bool liesOutside(const FoundSound& sound, const std::filesystem::path& projectFolder);

/// Copies the sounds that lie outside the project to its `audio` folder, all or none, and points them at the copies.
/// No file is overwritten; an identical one is reused. False when cancelled. Throws `FileError`.
bool copyIntoProject(std::vector<ProposedCue>& cues, const std::filesystem::path& projectFolder,
                     const IntakeProgress& progress, std::vector<std::filesystem::path>* filesMade = nullptr);

/// Copies a recording to the first free `audio/takes/NAME_01.wav` of the project, and returns that. Throws `FileError`.
FoundSound storeTake(const std::filesystem::path& recording, const QString& cueName,
                     const std::filesystem::path& projectFolder);

/// Appends the sounds that the cue does not have yet. Throws `EditRefused` past the limit of clips.
void addClips(Cue& cue, const std::vector<FoundSound>& sounds, const std::filesystem::path& projectFolder);

/// A proposal whose name a cue of the bank answers to, if only by an alias, adds its clips to that cue.
/// Returns the cues made or added to.
std::vector<CueId> addProposedCues(Catalog& draft, BankId bank, const std::vector<ProposedCue>& cues,
                                   const std::filesystem::path& projectFolder);

} // namespace cuestack
