#pragma once

#include "engine/catalog/queries/name_index.h"

namespace cuestack {

/// The layers of a cue and theirs, each followed by its own.
struct LayerTree {
    struct Layer {
        std::string_view name; ///< As written, in the catalog's own memory.
        std::optional<CueId> cue;
        std::size_t descendants = 0;
        bool closesCycle = false; ///< It is among its own ancestors, and is not followed further.
    };

    std::vector<Layer> layers;
    bool isCut = false; ///< It would be past `limits::layersPerPlay`.
};

LayerTree layerTreeOf(CueId cue, const RecordTable<Cue>& cues, const NameIndex& names, std::span<const BankId> banks);

} // namespace cuestack
