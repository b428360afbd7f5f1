#pragma once

#include "engine/catalog/catalog.h"

#include <unordered_map>

/// How settings pass down, from a folder to its cues and from a cue to its parts.
namespace cuestack {

/// Gain, pan and pitch add up on the way down. For any other key, the nearest that is set wins.
bool addsUp(std::string_view key);
/// Whether a part that does not set it takes its parent's. `passToPart` has the exceptions.
bool partsInherit(std::string_view key);
/// Whether it sets this setting or list. A falloff is set by a name or by points.
bool setsKey(const Cue& cue, std::string_view key);

/// Gives `inner` each setting that `outer` sets and it does not, and adds gain, pan and pitch. Silence stays silence.
/// Only keys that `passes` count, or all for null.
void passDown(const Cue& outer, Cue& inner, bool (*passes)(std::string_view key) = nullptr);
/// The same from a cue to a part of it. Only a way of picking one passes as a `mode`. A tail, and the parts of a
/// sequence or a scatter, do not take `loop`.
void passToPart(const Cue& parent, Cue& part, bool isTail);

/// `weapons` for `weapons/guns`, and nothing for `weapons`.
std::optional<std::string> outerPathOf(std::string_view folder);

/// Resolves cues through their folders. It follows a catalog at the cost of its folders, however many cues they hold.
class Inheritance {
public:
    Inheritance() = default;
    explicit Inheritance(const Catalog& catalog) { update(catalog); }

    /// True when a folder or a falloff has changed.
    bool update(const Catalog& catalog);

    /// The listed folders down to this one, outermost first. One between need not be listed.
    std::vector<FolderId> pathTo(const std::optional<std::string>& folder) const;
    /// What that path sets, as one. Null when none of it is listed.
    const Cue* passedDownBy(const std::optional<std::string>& folder) const;

    /// Whether `resolved` may differ from the cue.
    static bool reaches(const Cue& cue) { return cue.folder || cue.falloffName; }
    /// With its folder's settings, and with the points of its named falloff. Its parts are left as they are.
    Cue resolved(Cue cue) const;

private:
    struct Passed {
        Cue settings;
        std::vector<const Field<Cue>*> fields; ///< Those that it sets.
    };

    const Passed* passedBy(const std::optional<std::string>& folder) const;

    RecordTable<Folder> folders_;
    RecordTable<Falloff> falloffs_;
    RecordFinder<Folder> folderFinder_;
    RecordFinder<Falloff> falloffFinder_;
    std::unordered_map<FolderId, Passed> passed_;
};

/// Every cue is resolved and in no folder, and there are no folders. Ids stay. It copies each cue that inherits, so in
/// the editor it is for a background job.
Catalog flattened(const Catalog& catalog);

} // namespace cuestack
