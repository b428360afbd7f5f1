#include "engine/catalog/queries/layer_tree.h"

#include "engine/base/limits.h"

namespace cuestack {

LayerTree layerTreeOf(CueId cue, const RecordTable<Cue>& cues, const NameIndex& names, std::span<const BankId> banks) {
    LayerTree tree;
    std::vector<CueId> ancestors;
    const auto addLayersOf = [&](const auto& addBelow, CueId parent) -> void {
        ancestors.push_back(parent);
        for (const std::string& name : cues[parent].layers) {
            tree.isCut = tree.layers.size() == limits::layersPerPlay;
            if (tree.isCut) break;
            const std::optional<CueId> found = names.find(name, banks);
            const bool closesCycle = found && std::ranges::find(ancestors, *found) != ancestors.end();
            const std::size_t place = tree.layers.size();
            tree.layers.push_back({.name = name, .cue = found, .closesCycle = closesCycle});
            if (found && !closesCycle) addBelow(addBelow, *found);
            tree.layers[place].descendants = tree.layers.size() - place - 1;
        }
        ancestors.pop_back();
    };
    addLayersOf(addLayersOf, cue);
    return tree;
}

} // namespace cuestack
