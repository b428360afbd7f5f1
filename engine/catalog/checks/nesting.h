#pragma once

#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/name_index.h"

#include <unordered_map>

namespace cuestack {

/// Where a cue plays another by its name.
struct CueLink {
    const std::string& name;
    const PartPath& path; ///< Of the part that names it, or that has it as a layer.
    bool isLayer = false;
};

/// Calls `visit(const CueLink&)` for each that is written in a cue.
template <class Visit>
void forEachLink(const Cue& cue, const Visit& visit) {
    forEachPart(cue, [&](const Cue& part, const PartPath& path) {
        if (part.cue && !path.empty()) visit(CueLink{*part.cue, path, false});
        for (const std::string& layer : part.layers) visit(CueLink{layer, path, true});
    });
}

/// Whether two versions of a cue have parts in the same places, and name the same cues.
bool nestAlike(const Cue& one, const Cue& other);

struct NestingFault {
    enum class Kind { Cycle, TooDeep, TooManyParts, TooManyLayers };

    Kind kind = Kind::Cycle;
    PartPath path;
    bool isInLayers = false;
    std::string through; ///< The name that leads there, if one does.
};

/// Finds where `soundTreeOf` would end in a fault, without building any tree. Each cue is measured once, however many
/// others name it.
class Nesting {
public:
    /// The cues and their names must outlive it, and stay as they are.
    Nesting(const Catalog& catalog, const NameIndex& names)
        : cues_(catalog.cues), names_(names), banks_(banksOpenFirst(catalog)) {}

    std::optional<CueId> find(std::string_view name) const { return names_.find(name, banks_); }
    /// Whether neither it nor any cue below it has a fault.
    bool isWhole(CueId cue);
    /// Its own. A cue that only names a faulty one has none.
    std::vector<NestingFault> faultsOf(CueId cue);

private:
    /// Of all that lies below a part.
    struct Size {
        std::size_t depth = 0;
        std::size_t parts = 0;
        std::size_t layers = 0;

        void add(const Size& more);
        Size asPart() const { return {depth + 1, parts + 1, layers}; }
        Size asLayer() const { return {0, parts, layers + 1}; }
    };
    /// In the pieces that a part which names the cue can replace.
    struct Extent {
        Size body;
        Size tail;
        Size layers;
        Size layersAsParts;
        std::size_t layerChain = 0; ///< Layers and theirs, even those that play as parts.
        bool hasBody = false;
        bool namesFaulty = false;

        Size total() const;
        std::optional<NestingFault::Kind> passedLimit() const;
    };
    struct Node {
        Extent extent;
        std::size_t order = 0;  ///< In which the search met it.
        std::size_t circle = 0; ///< Shared by the cues that lead to each other.
        bool isOpen = true;
        bool isInCycle = false;
    };

    const Node& nodeOf(CueId cue);
    void search(CueId first);
    Extent extentOf(const Cue& part, bool isPart) const;
    Extent extentOfNamed(const std::string& name) const;

    const RecordTable<Cue>& cues_;
    const NameIndex& names_;
    std::vector<BankId> banks_;
    std::unordered_map<CueId, Node> nodes_; ///< Only of cues that are more than their clips.
};

} // namespace cuestack
