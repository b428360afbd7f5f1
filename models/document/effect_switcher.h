#pragma once

#include "models/document/document.h"
#include "models/edits/bus_edits.h"

namespace cuestack {

/// Switches effects, and remembers what each was last set to, so that a mix can be heard with one and without.
class EffectSwitcher : public QObject {
public:
    explicit EffectSwitcher(Document& document);

    /// One undo step. A first reverb on a bus that has sound of its own keeps that sound too.
    void setOn(BusId bus, const EffectSwitch& effect, bool isOn);

private:
    Document& document_;
    std::map<std::pair<BusId, const EffectSwitch*>, Value> lastValues_;
};

} // namespace cuestack
