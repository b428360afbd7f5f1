#include "models/edits/guards/layer_guard.h"

#include "engine/base/limits.h"
#include "engine/catalog/queries/layer_tree.h"
#include "models/base/edit_refused.h"
#include "models/base/qt_text.h"

namespace cuestack {
namespace {

bool mayChangeLayers(const Catalog& before, const Catalog& draft) {
    bool mayChange = banksOpenFirst(before) != banksOpenFirst(draft);
    draft.cues.forEachChange(before.cues, [&](CueId, const Cue* old, const Cue* now) {
        mayChange = mayChange || !old || !now || old->name != now->name || old->bank != now->bank ||
                    old->aliases != now->aliases || old->layers != now->layers;
    });
    return mayChange;
}

} // namespace

LayerFault layerFaultOf(CueId cue, const Catalog& catalog, const NameIndex& names, std::span<const BankId> banks) {
    const LayerTree tree = layerTreeOf(cue, catalog.cues, names, banks);
    if (std::ranges::find(tree.layers, cue, &LayerTree::Layer::cue) != tree.layers.end()) return LayerFault::Cycle;
    return tree.isCut ? LayerFault::TooMany : LayerFault::None;
}

void refuseNewLayerFaults(const Catalog& before, const Catalog& draft, NameIndex& names) {
    if (!mayChangeLayers(before, draft)) return;
    std::vector<CueId> layered;
    draft.cues.forEach([&](CueId id, const Cue& cue) {
        if (!cue.layers.empty()) layered.push_back(id);
    });
    if (layered.empty()) return;

    std::vector<std::pair<CueId, LayerFault>> faults;
    names.update(draft);
    const std::vector<BankId> banks = banksOpenFirst(draft);
    for (const CueId id : layered)
        if (const LayerFault fault = layerFaultOf(id, draft, names, banks); fault != LayerFault::None)
            faults.emplace_back(id, fault);
    names.update(before);

    // A fault that came with the file must not block the edits that mend it.
    const std::vector<BankId> banksBefore = banksOpenFirst(before);
    for (const auto& [id, fault] : faults) {
        if (before.cues.find(id) && layerFaultOf(id, before, names, banksBefore) != LayerFault::None) continue;
        const QString name = toQt(draft.cues[id].name);
        if (fault == LayerFault::Cycle) throw EditRefused(QObject::tr("%1 would be a layer of itself.").arg(name));
        throw EditRefused(QObject::tr("%1 would pass the limit of %2 layers, with their own layers counted.")
                              .arg(name, QString::number(limits::layersPerPlay)));
    }
}

} // namespace cuestack
