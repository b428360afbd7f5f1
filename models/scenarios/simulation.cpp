#include "models/scenarios/simulation.h"

#include "models/base/qt_text.h"

namespace cuestack {

Simulation::Simulation(Document& project, Audition& live) : document(project), audition(live) {
    connect(&live, &Audition::restarted, this, [this] { log = {}; });
    connect(&live, &Audition::decided, this, [this](const std::vector<Decision>& decisions) {
        for (const Decision& decision : decisions) log.add(decision);
    });
}

std::optional<Replay> Simulation::chosenReplay() const {
    Problems problems = files.readProblems();
    if (files.json())
        if (auto scenario =
                readScenario(*files.json(), (files.chosen() + ".json").toStdString(), document.catalog(), problems))
            return Replay{std::move(*scenario), document.catalog(), document.folder()};
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    emit document.refused(error == problems.end() ? tr("Add a scenario first.") : toQt(describe(*error)));
    return std::nullopt;
}

void Simulation::recordOrStop() {
    if (recorder.isRecording()) return recorder.stop();
    player.stop();
    recorder.start();
}

void Simulation::playChosen() {
    const std::optional<Replay> replay = chosenReplay();
    if (!replay) return;
    // What is being recorded becomes a scenario of its own, and that is not the one that was asked for.
    const QString name = files.chosen();
    recorder.stop();
    files.choose(name);
    player.play(replay->scenario);
}

} // namespace cuestack
