#pragma once

#include "models/analysis/problem_monitor.h"
#include "models/audition/audition.h"
#include "models/audition/diagnostics.h"
#include "models/audition/stage.h"
#include "models/document/selection.h"
#include "models/edits/effect_switches.h"
#include "models/lint/audio_monitor.h"
#include "models/peaks/peak_store.h"
#include "models/scenes/simulation.h"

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
