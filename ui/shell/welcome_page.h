#pragma once

#include "ui/files/project_keeper.h"
#include "ui/shell/commands.h"

#include <QWidget>

namespace cuestack {

/// The ways to begin, shown until a project is open.
class WelcomePage final : public QWidget {
public:
    WelcomePage(const Commands& commands, ProjectKeeper& keeper);
};

} // namespace cuestack
