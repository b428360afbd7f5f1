#pragma once

#include "engine/catalog/queries/sound_tree.h"
#include "engine/playback/api/decision.h"

namespace cuestack {

/// Finds, in a catalog, the cue or the part that a line of the log is about, with its settings as they play.
class LoggedSounds {
public:
    LoggedSounds() = default;
    explicit LoggedSounds(const Catalog& catalog) { update(catalog); }

    /// Nodes that it gave out last until the catalog changes.
    void update(const Catalog& catalog);

    const Inheritance& inheritance() const { return inheritance_; }
    /// Up to date once it has given a tree of more than one node.
    const NameIndex& names() const { return names_; }

    /// Null for a cue that is gone.
    const SoundNode* treeOf(CueId cue);
    /// From the whole sound down to the line's own play. Empty for a plain file, or for what is gone.
    std::vector<const SoundNode*> wayTo(const Decision& decision);
    /// The last of those, or null.
    const SoundNode* nodeOf(const Decision& decision);
    /// Whether it is a play in its own right: no part, or a layer of a cue that has only layers.
    bool isWhole(const Decision& decision);

private:
    Catalog catalog_;
    Inheritance inheritance_;
    NameIndex names_;
    std::unordered_map<CueId, SoundNode> trees_;
};

/// The same for a play and all its parts: the play that was asked for, and the cue that they are one sound with.
using SoundKey = std::pair<std::uint64_t, std::optional<CueId>>;

inline SoundKey soundKeyOf(const Decision& decision) {
    return {decision.layerOf != 0 ? decision.layerOf : decision.play,
            decision.partOf ? decision.partOf->cue : decision.cueId};
}

} // namespace cuestack
