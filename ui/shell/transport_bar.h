#pragma once

#include "models/workspace/transport.h"
#include "ui/shell/commands.h"

#include <QToolBar>

namespace cuestack {

/// Play and stop, how the designer listens, the master meter, and Export.
class TransportBar final : public QToolBar {
    Q_OBJECT

public:
    TransportBar(Workspace& workspace, const Transport& transport, const Commands& commands);

private:
    void addTransport(const Transport& transport, const Commands& commands);
    void addMonitor(const Commands& commands);
    void addMeter();

    Workspace& workspace_;
};

} // namespace cuestack
