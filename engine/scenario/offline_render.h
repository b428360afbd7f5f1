#pragma once

#include "engine/scenario/scenario_run.h"

#include <functional>

namespace cuestack {

/// The scenario's duration or, with none, the frame on which its last play or ramp ends. It mixes nothing, so it is
/// quick. Throws `ScenarioError`, naming the cue, for a loop that nothing stops.
Frames measureScenario(const Scenario& scenario, const Catalog& catalog, const std::filesystem::path& projectFolder,
                       MediaCache& media, const std::function<bool()>& keepsGoing = {});

struct OfflineOptions {
    Frames blockFrames = 4096; ///< How the calls to the renderer are cut. It changes neither samples nor log.
    std::function<void(std::span<const StereoFrame>)> onSamples;
    std::function<void(const Decision&)> onDecision;
    std::function<bool()> keepsGoing; ///< Asked about three times for each second rendered. False ends the render.
    bool silent = false;              ///< Makes every decision, and gives no samples.
    Probe probe;
};

struct OfflineResult {
    Frames frames = 0;
    Problems warnings;
};

/// Renders `measureScenario` frames, as fast as it can. It throws what that throws before either sink is called.
/// A sink may be empty, and may throw to end the render.
OfflineResult renderOffline(const Scenario& scenario, const Catalog& catalog,
                            const std::filesystem::path& projectFolder, MediaCache& media,
                            const OfflineOptions& options);

} // namespace cuestack
