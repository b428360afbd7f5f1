#pragma once

#include "models/scenarios/replay/play_log.h"
#include "models/scenarios/scenario_player.h"
#include "models/scenarios/scenario_recorder.h"
#include "models/scenarios/scenario_results.h"

namespace cuestack {

/// One window's scenarios, and what its engine has decided.
class Simulation : public QObject {
    Q_OBJECT

public:
    Simulation(Document& project, Audition& live);

    /// The chosen scenario on the project as it is. Nothing, with a refusal told, if it has errors.
    std::optional<Replay> chosenReplay() const;
    void playChosen();
    void playOrStop() { player.isPlaying() ? player.stop() : playChosen(); }
    void recordOrStop();

    Document& document;
    Audition& audition;
    PlayLog log;
    ScenarioFiles files{document};
    ScenarioPlayer player{document, audition};
    ScenarioRecorder recorder{document, audition, files};
    ScenarioResults results{document, files};
};

} // namespace cuestack
