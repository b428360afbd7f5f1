#pragma once

#include "models/base/progress.h"
#include "models/scenarios/replay/mix_figures.h"
#include "models/scenarios/replay/play_log.h"
#include "models/scenarios/replay/setting.h"

namespace cuestack {

/// What spares one play its setback, and what that does to the scenario.
struct Remedy {
    struct Change {
        Setting setting;
        Value from;
        Value to;
    };

    std::vector<Change> changes; ///< More than one where the play would otherwise fall to a further rule.
    MixFigures before;
    MixFigures after;

    void applyTo(Catalog& catalog) const;
};

struct Advice {
    bool recurs = true; ///< False when the scenario, on its project as it is, no longer has this setback.
    std::vector<Remedy> remedies;
};

/// Replays the scenario to find, for each setting behind a setback, the value nearest the present one that avoids it.
/// Costs are measured from `costFromFrame` on. Throws `ScenarioError`.
Advice advise(Replay replay, const PlayKey& play, const Decision& setback, Frames costFromFrame, MediaCache& media,
              const Progress& progress);

/// Such as "Raise Limit of the stack steps from 6 to 9".
QString changesText(const Remedy& remedy, const Catalog& catalog);
/// Such as "the peak stays at -3.1 dB, and the voice count goes from 12 to 15".
QString costText(const Remedy& remedy);
/// For advice with no remedy.
QString lackText(const Advice& advice);

} // namespace cuestack
