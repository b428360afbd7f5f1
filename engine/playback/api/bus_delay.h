#pragma once

#include "engine/catalog/catalog.h"
#include "engine/dsp/limiter.h"

namespace cuestack {

/// How late the limiters on a bus and on those that it feeds make its sound. Other buses are not delayed to match.
inline Frames delayFramesOf(const Catalog& catalog, BusId bus = masterBusId) {
    const std::optional<BusId> parent = catalog.parentOf(bus);
    return (catalog.buses[bus].limiterCeilingDb ? limiterDelayFrames : 0) +
           (parent ? delayFramesOf(catalog, *parent) : 0);
}

inline double msOfDelay(Frames frames) {
    return 1000.0 * static_cast<double>(frames) / outputRateHz;
}

} // namespace cuestack
