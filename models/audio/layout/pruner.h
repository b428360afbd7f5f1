#pragma once

#include "engine/catalog/checks/nesting.h"
#include "models/audio/layout/resolved_sound.h"

#include <unordered_map>
#include <unordered_set>

namespace cuestack {

/// The parts of a large cue, as they play where another names it. Wherever one branch stands, they differ only in
/// gain, pan and what places or ranks a play, so what is worked out for it once holds for all.
struct Branch {
    CuePart firstPlace;
    const Branch* sameMedia = nullptr; ///< The first that loads the same sounds in the same way, which may be this.
};

/// Resolves cues for work that goes through them all. A large cue that parts name is not resolved again for each: its
/// node has one blank part, and a `Branch`. For one thread at a time, and the resolver must outlive it.
class Pruner {
public:
    /// A cue with fewer parts costs less to resolve than to remember.
    static constexpr std::size_t fewestParts = 64;

    explicit Pruner(const SoundResolver& resolver);
    Pruner(const Pruner&) = delete;
    Pruner& operator=(const Pruner&) = delete;

    ResolvedSound soundOf(CueId id);
    /// Has the cues as `soundOf` last saw them for this one.
    const SoundResolver& resolverOf(CueId id) const { return large_.contains(id) ? whole_ : pruned_; }
    /// The node at a place in a sound, with all its parts. Its tail and its layers are no part of a branch.
    SoundNode treeAt(const CuePart& place);

private:
    std::size_t pruneBelow(const Cue& cue, std::size_t depth);
    std::size_t pruneNamed(CueId id, std::size_t depth);
    const Branch* branchOf(const SoundNode& node);

    const SoundResolver& whole_;
    Catalog catalog_; ///< Each large cue has one blank part here.
    SoundResolver pruned_;
    Nesting nesting_;
    std::unordered_map<CueId, std::size_t> partsLeft_;
    std::unordered_set<CueId> large_;
    std::unordered_map<std::string, Branch> branches_;
    std::unordered_map<std::string, const Branch*> byMedia_;
    std::optional<SoundNode> lastTree_; ///< One sound may have many branches.
};

} // namespace cuestack
