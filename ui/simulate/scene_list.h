#pragma once

#include "models/scenes/simulation.h"

#include <QListWidget>

namespace cuestack {

/// The project's scenes, each with how its tests came out. It takes the window's keys for renaming, duplicating and
/// deleting.
class SceneList final : public QListWidget {
    Q_OBJECT

public:
    explicit SceneList(Simulation& simulation);

    void addScene();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    QAction* actionFor(const QKeyEvent& event) const;

    Simulation& simulation_;
};

} // namespace cuestack
