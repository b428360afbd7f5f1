#pragma once

#include "engine/catalog/catalog.h"
#include "models/files/import_memory.h"
#include "models/formats/sheet/cue_csv.h"
#include "models/import/sounds/found_sounds.h"

#include <set>

namespace cuestack {

/// Of a cue that is a raw or an XMI file.
inline constexpr const char* trackFormat = "track";

struct IncomingClip {
    std::string key;                 ///< What the source calls it, wherever the source lies.
    std::optional<FoundSound> sound; ///< With none, the source names a file that is missing.
    Clip settings;
};

/// A record as its source gives it, under the source's own names.
template <class Record>
struct Incoming {
    Record record;
    std::vector<Json> kept; ///< See `ImportMemory`.
};

struct IncomingCue : Incoming<Cue> {
    std::vector<IncomingClip> clips;
    /// A cue that is one file has that for its source, so that every package that names the file gets the same cue.
    std::filesystem::path source;
    std::string format;
    // For what was exported from a cue that the project has.
    bool keepsClips = false;
    bool keepsSettings = false;
    std::map<std::string, FoundSound> soundsOfParts; ///< By the path that a clip in one of its parts has.
};

struct IncomingSheet {
    CueSheet table;
    std::map<std::string, FoundSound> sounds; ///< By the path in the cell.
    std::set<std::string> played;             ///< The other paths that are good: a cue plays them already.
};

/// What one file that is more than a sound brings.
struct Package {
    std::string format;
    QString kind; ///< For the designer, such as "0 A.D. group".
    std::filesystem::path source;
    std::filesystem::path belowSource;
    std::optional<std::string> ownBank;
    std::vector<IncomingCue> cues;
    std::vector<Parameter> parameters; ///< Those that its switches and blends follow.
    std::vector<Incoming<Stack>> stacks;
    std::vector<Incoming<Score>> scores;
    std::vector<Incoming<Trigger>> triggers;
    std::optional<IncomingSheet> sheet;
};

} // namespace cuestack
