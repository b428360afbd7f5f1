#pragma once

#include "models/explain/play_log.h"
#include "models/scenes/scene_player.h"
#include "models/scenes/scene_recorder.h"
#include "models/scenes/scene_results.h"

namespace cuestack {

/// One window's scenes, and what its engine has decided.
class Simulation : public QObject {
    Q_OBJECT

public:
    Simulation(Document& project, Audition& live);

    /// The chosen scene on the project as it is. Nothing, with a refusal told, if it has errors.
    std::optional<Scene> chosenScene() const;
    void playChosen();
    void playOrStop() { player.isPlaying() ? player.stop() : playChosen(); }
    void recordOrStop();

    Document& document;
    Audition& audition;
    PlayLog log;
    SceneFiles files{document};
    ScenePlayer player{document, audition};
    SceneRecorder recorder{document, audition, files};
    SceneResults results{document, files};
};

} // namespace cuestack
