#pragma once

#include "engine/catalog/name_index.h"

#include <map>
#include <unordered_set>

namespace cuestack {

/// Cheap enough to ask after every edit.
bool isAnythingRenamed(const Catalog& before, const Catalog& after);

/// Whether a record has this name. `kind` is the key that a step has for it, such as "stack".
bool hasName(const Catalog& catalog, std::string_view kind, const std::string& name);

/// The saved revision with the edited one's names, so that one scene plays on both.
Catalog underNewNames(Catalog saved, Catalog edited);

/// What a scene must say to mean in one revision what it meant in another. Ids cannot tell, since a merge deals them
/// out again. Both revisions must outlive it.
class NameChanges {
public:
    NameChanges(const Catalog& before, const Catalog& after);

    /// The name itself wherever that still serves, as a cue's alias does.
    std::string follow(std::string_view kind, const std::string& name);

private:
    std::string followCue(const std::string& name);

    /// These cost as much as the project is large, and so are made on first use.
    struct Cues {
        NameIndex before;
        NameIndex after;
        std::map<CueId, CueId> successors;
    };

    const Catalog& before_;
    const Catalog& after_;
    std::unordered_set<std::string> oldCueNames_;                       ///< Folded.
    std::map<std::string, std::map<std::string, std::string>> renames_; ///< By kind, then by the old name, folded.
    std::optional<Cues> cues_;
};

} // namespace cuestack
