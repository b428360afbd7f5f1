#pragma once

#include "models/files/import_memory.h"
#include "models/import/package.h"

namespace cuestack {

/// Gives the record `source`'s value of each key, or the default where `source` has none. Its comments stay. Throws
/// `EditRefused` for a value that it cannot have.
template <class Record>
void replaceSettings(Record& record, const std::vector<std::string>& keys, const Json& source);

/// Turns the name of a cue into another.
using NameMap = std::function<std::string(const std::string&)>;

/// A source and a project know the same cue by different names once the designer renames it.
struct CueNaming {
    NameMap toProject; ///< From the source's name.
    NameMap toLasting; ///< From the project's name, to one that a rename does not change.
};

/// Takes each setting that the source has changed since `memory` and the designer has not, and updates `memory`.
/// Returns the keys that both have changed, where the designer's value stays. Clips are left alone.
template <class Record>
std::vector<std::string> mergeSettings(Record& mine, const Record& theirs, ImportMemory& memory,
                                       const CueNaming& naming);

/// Whether it has a comment, or any setting but its cue is no longer what the import gave.
bool hasEditedSettings(const Trigger& trigger, const ImportMemory& memory);

/// Gives a sound its place in the project. Nothing when it could not be stored.
using PlaceSound = std::function<std::optional<PlacedSound>(const FoundSound&)>;

/// The same for clips: a sound that is new or changed comes in, and one that the source dropped goes. A clip keeps its
/// trims, and one that the designer removed stays removed.
void mergeClips(Cue& cue, const std::vector<IncomingClip>& theirs, ImportMemory& memory, const PlaceSound& place,
                const std::filesystem::path& projectFolder);

/// A take that the cue was given before replaces its older self in any part. The clips keep their trims.
void rememberTake(const PlacedSound& take, ImportMemory& memory, Cue& cue);

} // namespace cuestack
