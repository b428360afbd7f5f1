#pragma once

#include "engine/catalog/catalog.h"

#include <QString>

namespace cuestack {

/// Copies a recording to the first free `audio/takes/NAME_01.wav` of the project, and returns that. Throws `FileError`.
std::filesystem::path storeTake(const std::filesystem::path& recording, const QString& cueName,
                                const std::filesystem::path& projectFolder);

/// A recording replaces what stood in for it.
void dropReplacedPlaceholders(Cue& cue);
/// For clips that went without the designer deleting them: their comments stay, at the end of the cue's clips.
void keepCommentsOfGoneClips(const std::vector<Clip>& before, Cue& cue);

/// Appends the files that the cue does not have yet. Throws `EditRefused` past the limit of clips, and for a cue
/// or a part that has parts or names a cue.
void addClips(Cue& cue, const std::vector<std::filesystem::path>& files, const std::filesystem::path& projectFolder);

} // namespace cuestack
