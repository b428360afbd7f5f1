#pragma once

#include "models/audio/peaks/peak_store.h"
#include "models/audition/audition.h"
#include "models/audition/diagnostics.h"
#include "models/audition/stage.h"
#include "models/document/effect_switcher.h"
#include "models/document/selection.h"
#include "models/problems/audio/audio_monitor.h"
#include "models/problems/problem_monitor.h"
#include "models/scenarios/simulation.h"

namespace cuestack {

/// Everything that the panels of one window share. Members hear of a change in this order, before any panel does.
struct Workspace {
    explicit Workspace(const OutputChoice& output, RenderCallback tap = {})
        : audition(document, output, std::move(tap)) {}

    const Catalog& catalog() const { return document.catalog(); }

    Document document;
    Audition audition;
    Diagnostics diagnostics{document, audition};
    ProblemMonitor problems{document};
    AudioMonitor audio{document, problems};
    Selection selection{document};
    Stage stage{document, audition, problems};
    Simulation simulation{document, audition};
    EffectSwitcher effects{document};
    PeakStore peaks;
};

} // namespace cuestack
