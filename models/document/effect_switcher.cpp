#include "models/document/effect_switcher.h"

#include "models/edits/bus_edits.h"
#include "models/edits/uses.h"

#include <algorithm>

namespace cuestack {

EffectSwitcher::EffectSwitcher(Document& document) : document_(document) {
    connect(&document, &Document::reset, this, [this] { lastValues_.clear(); });
}

void EffectSwitcher::setOn(BusId bus, const EffectSwitch& effect, bool isOn) {
    const Field<Bus>& field = fieldOf<Bus>(effect.key);
    const Catalog& catalog = document_.catalog();
    const auto [last, isFirst] = lastValues_.try_emplace({bus, &effect}, *field.startingValue);
    if (!isOn) last->second = field.get(catalog.buses[bus]);
    const bool keepsDry = isOn && isFirst && &field == &fieldOf<Bus>("reverb_decay_ms") &&
                          catalog.buses[bus].reverbDryDb == silenceDb &&
                          (!cuesUsing(catalog, bus).empty() ||
                           std::ranges::count(busTree(catalog), std::optional(bus), &BusInTree::parent) > 0);
    const Value value = isOn ? last->second : Value();
    const QString text = isOn ? Document::tr("Add %1") : Document::tr("Remove %1");
    document_.edit(text.arg(QString(effect.label).toLower()), [&](Catalog& draft) {
        draft.buses.update(bus, [&](Bus& record) {
            field.edit(record, value);
            if (keepsDry) record.reverbDryDb = 0;
        });
    });
}

} // namespace cuestack
