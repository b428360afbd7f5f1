#pragma once

#include "models/workspace/transport.h"
#include "ui/files/project_keeper.h"
#include "ui/shell/commands.h"
#include "ui/shell/panels.h"
#include "ui/shell/save_exporter.h"
#include "ui/shell/status_line.h"

#include <QMainWindow>

namespace cuestack {

/// The parts of the main window that its menus act on.
struct Shell {
    /// Enters what is half typed. False if that is stack text with errors.
    bool commitTyping() const;

    QMainWindow& window;
    Workspace& workspace;
    ProjectKeeper keeper{workspace, &window};
    SaveExporter saveExporter{workspace.document};
    Transport transport{workspace};
    Commands commands{workspace};
    Panels panels{workspace, window};
    StatusLine* status = new StatusLine(workspace);
};

using Needs = Commands::Needs;

void addFileMenu(Shell& shell);
void addEditMenu(Shell& shell);
/// And the Parts and Waveform menus after it.
void addCueMenu(Shell& shell);
void addAuditionMenu(Shell& shell);
void addSimulateMenu(Shell& shell);
void addViewMenu(Shell& shell);
void addHelpMenu(Shell& shell);

/// Opens or makes the project beside these sounds, and imports them.
void startFromSounds(Shell& shell, const QStringList& sources);

} // namespace cuestack
