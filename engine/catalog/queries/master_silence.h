#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

/// A setting of the master that lets no sound out.
struct MasterSilence {
    const char* key;
    const char* message;
};

inline std::optional<MasterSilence> silenceOfMaster(const Catalog& catalog) {
    const Bus& master = catalog.buses[masterBusId];
    if (master.mute) return MasterSilence{"mute", "the master is muted, so the game plays nothing"};
    // A curve can bring it up again.
    if (master.gainDb > silenceDb || !master.curves.empty()) return std::nullopt;
    return MasterSilence{"gain_db", "the master is all the way down, so the game plays nothing"};
}

} // namespace cuestack
