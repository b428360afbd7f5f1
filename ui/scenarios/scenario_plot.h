#pragma once

#include "models/scenarios/simulation.h"

#include <QWidget>

namespace cuestack {

/// The chosen scenario against time: its voices, its peak, and where plays are lost, with a playhead while it plays.
class ScenarioPlot final : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioPlot(const Simulation& simulation);

    void showSaved(bool showsSaved);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Simulation& simulation_;
    bool showsSaved_ = false;
};

} // namespace cuestack
