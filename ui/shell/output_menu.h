#pragma once

#include "models/workspace/workspace.h"

#include <QMenu>

namespace cuestack {

/// Chooses the output device and remembers it, and opens the audio settings and the statistics.
class OutputMenu final : public QMenu {
public:
    OutputMenu(Workspace& workspace, QWidget* parent);

private:
    void fill();

    Workspace& workspace_;
    QAction* afterDevices_;
    std::vector<QAction*> devices_;
};

} // namespace cuestack
