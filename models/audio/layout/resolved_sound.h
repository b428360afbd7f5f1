#pragma once

#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/sound_tree.h"

#include <map>
#include <memory>

namespace cuestack {

/// Whether it plays parts in place of clips, as a cue of only layers does too.
inline bool playsParts(const Cue& cue) {
    return !cue.parts.empty() || isOnlyLayers(cue);
}

/// The first that is written in the cue or its parts. Null with none.
const Clip* firstClipOf(const Cue& cue);
/// Of the cue, its parts and its tail.
std::size_t countClips(const Cue& cue);

/// Calls `visit(const SoundNode&)` for a node, its parts and its tail. Its layers are sounds of their own.
template <class Visit>
void forEachOwnNode(const SoundNode& node, const Visit& visit) {
    visit(node);
    for (const auto* list : {&node.parts, &node.tail})
        for (const SoundNode& below : *list) forEachOwnNode(below, visit);
}

struct Branch;
/// The nodes whose parts a `Pruner` left out.
using Branches = std::map<const SoundNode*, const Branch*>;

/// One cue as it plays, for work that goes through every cue: one that inherits nothing and has no parts is not copied.
struct ResolvedSound {
    CueId id{};
    const Cue* written = nullptr;
    std::shared_ptr<const SoundNode> node; ///< Null when the cue plays just as it is written.
    Branches branches;

    const Cue& settings() const { return node ? node->settings : *written; }
    bool hasParts() const { return node && !node->parts.empty(); }

    /// Calls `visit(const Cue& settings, const CuePart& source)` for the cue and each part and tail that has clips.
    /// Those in `branches` are left to the caller.
    template <class Visit>
    void forEachClipHolder(const Visit& visit) const {
        if (!node) return visit(*written, CuePart{id});
        forEachOwnNode(*node, [&](const SoundNode& holder) {
            if (!holder.settings.clips.empty()) visit(holder.settings, holder.source);
        });
    }
};

/// Resolves the cues of one revision, and follows names into closed banks too. Both arguments must outlive it.
class SoundResolver {
public:
    SoundResolver(const Catalog& catalog, const NameIndex& names)
        : catalog_(catalog), names_(names), inheritance_(catalog), banks_(banksOpenFirst(catalog)) {}

    const Catalog& catalog() const { return catalog_; }
    const NameIndex& names() const { return names_; }
    const Inheritance& inheritance() const { return inheritance_; }

    SoundNode treeOf(CueId id) const { return soundTreeOf(id, {catalog_.cues, names_, inheritance_, banks_}); }
    ResolvedSound soundOf(CueId id) const;
    /// See `flattenedCue`.
    Cue flatCueOf(CueId id) const;

private:
    const Catalog& catalog_;
    const NameIndex& names_;
    Inheritance inheritance_;
    std::vector<BankId> banks_;
};

/// Such as `part 2, tail`, and empty for the cue itself.
std::string placeOfPart(const PartPath& path);
/// Such as `part 2, clip 1`.
std::string placeOfClip(const PartPath& path, std::size_t clip);

} // namespace cuestack
