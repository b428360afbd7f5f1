#pragma once

#include "models/scenarios/simulation.h"

#include <QListWidget>

namespace cuestack {

/// The project's scenarios, each with how its tests came out. It takes the window's keys for renaming, duplicating and
/// deleting.
class ScenarioList final : public QListWidget {
    Q_OBJECT

public:
    explicit ScenarioList(Simulation& simulation);

    void addScenario();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    QAction* actionFor(const QKeyEvent& event) const;

    Simulation& simulation_;
};

} // namespace cuestack
