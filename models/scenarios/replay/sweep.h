#pragma once

#include "models/scenarios/replay/mix_figures.h"
#include "models/scenarios/replay/setting.h"

namespace cuestack {

struct SweepPoint {
    double value = 0;
    MixFigures figures;
};

inline constexpr int usualSweepValues = 16;
inline constexpr int mostSweepValues = 256;

/// Evenly from one end to the other, rising. A setting of whole numbers may have fewer than `count`.
/// Throws `std::runtime_error` for an end that the setting cannot have.
std::vector<double> sweepValues(const FieldInfo& field, double from, double to, int count);

struct SweepOptions {
    int threads = 0; ///< 0 for one on each core.
    Progress progress;
    std::function<void(const SweepPoint&)> onPoint; ///< As each is measured, on its thread.
};

/// Replays the scenario once for each value. Empty if it was cancelled. Throws `ScenarioError`.
std::vector<SweepPoint> sweep(const Replay& replay, const Setting& setting, const std::vector<double>& values,
                              const SweepOptions& options);

} // namespace cuestack
