#pragma once

#include "engine/catalog/queries/name_index.h"

namespace cuestack {

enum class LayerFault { None, Cycle, TooMany };
LayerFault layerFaultOf(CueId cue, const Catalog& catalog, const NameIndex& names, std::span<const BankId> banks);

/// Throws EditRefused if the draft makes a cue a layer of itself, or takes it past the limit of layers. Layers go by
/// name, so a rename, an alias or a bank's state can do that too. `names` follows `before`, and is left so.
void refuseNewLayerFaults(const Catalog& before, const Catalog& draft, NameIndex& names);

} // namespace cuestack
