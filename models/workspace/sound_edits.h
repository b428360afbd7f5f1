#pragma once

#include "models/import/sounds/sound_store.h"
#include "models/workspace/workspace.h"

#include <set>

/// The edits that follow once sound files have been made. Each is one undo step. One that is given the files removes
/// them if it is refused.
namespace cuestack {

/// A part for each. Throws `EditRefused` for a path that a project cannot hold.
std::vector<Cue> partsOfFiles(const Document& document, const std::vector<std::filesystem::path>& files);

/// What a cue for a new take is called at first.
std::string freeTakeName(const Document& document);
/// As a further clip of the cue or, with none, as a new cue of that name in the bank being browsed. Selects the clip.
/// Here and below, clips go to the cue's selected part. What holds parts gets a part for each.
bool addTake(Workspace& workspace, std::optional<CueId> cue, const QString& name, const std::filesystem::path& take);

/// Selects the first clip that is new, if the cue is the current one.
void addStoredClips(Workspace& workspace, CueId cue, const std::vector<std::filesystem::path>& clips,
                    const StoredSounds& stored);

/// `after` was made from `before` in the background, so it is refused if the project has changed since.
bool adoptImport(Document& document, const Catalog& before, const Catalog& after);

/// For sounds of the project, by their paths in it.
std::vector<FoundSound> soundsToConvert(const Document& document, const std::set<std::string>& paths);
/// Has whatever plays those sounds follow.
void useConversions(Document& document, const std::set<std::string>& paths, const StoredSounds& stored);

} // namespace cuestack
