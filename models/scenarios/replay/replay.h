#pragma once

#include "engine/media/media_cache.h"
#include "engine/scenario/offline_render.h"

namespace cuestack {

/// A scenario with the project that it plays on: all that a replay depends on. Copies may go to other threads.
struct Replay {
    Scenario scenario;
    Catalog catalog;
    std::filesystem::path folder;
    std::shared_ptr<const Files> packedFiles; ///< With none, the sounds are on the disk.

    /// What the cache that it runs on must read.
    const Files& files() const { return packedFiles ? *packedFiles : diskFiles(); }

    /// Throws `ScenarioError`.
    OfflineResult run(MediaCache& media, const OfflineOptions& options) const {
        return renderOffline(scenario, catalog, folder, media, options);
    }
};

} // namespace cuestack
