#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

namespace cuestack {

/// Keys and a line of notes, to try the selected instrument as a game would.
class KeysPage final : public QWidget {
    Q_OBJECT

public:
    explicit KeysPage(Workspace& workspace);

private:
    void play(const QString& notes);

    Workspace& workspace_;
};

} // namespace cuestack
