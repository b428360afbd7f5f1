#include "ui/lanes/lanes_panel.h"
#include "ui/shell/main_window.h"
#include "ui/shell/status_line.h"
#include "ui/simulate/simulate_panel.h"

#include <QMenuBar>

namespace cuestack {

void MainWindow::addSimulateMenu() {
    constexpr auto project = Commands::Needs::Project;
    QMenu* menu = menuBar()->addMenu(tr("&Simulate"));
    commands_.add(menu, {"showSimulate", tr("&Show the scenes"), project, Qt::CTRL | Qt::Key_7}, [this] {
        panels_.show(panels_.simulate);
        panels_.simulate->setFocus();
    });
    menu->addSeparator();
    commands_.add(menu, {"playScene", tr("&Play or stop the scene"), project, Qt::Key_F5},
                  [this] { workspace_.simulation.playOrStop(); });
    commands_.add(menu, {"flipScene", tr("&Flip between edited and saved"), project, Qt::CTRL | Qt::Key_B}, [this] {
        panels_.show(panels_.simulate);
        panels_.simulate->flip();
    });
    QAction* record =
        commands_.add(menu, {"recordScene", tr("&Record a scene"), project, Qt::CTRL | Qt::SHIFT | Qt::Key_R},
                      [this] { workspace_.simulation.recordOrStop(); });
    record->setCheckable(true);
    connect(&workspace_.simulation.recorder, &SceneRecorder::recordingChanged, this, [this, record] {
        record->setChecked(workspace_.simulation.recorder.isRecording());
        status_->showRecording(record->isChecked());
    });
    connect(&keeper_, &ProjectKeeper::soundsChanged, &workspace_.simulation.results, &SceneResults::renew);
    connect(status_, &StatusLine::recordingStopRequested, &workspace_.simulation.recorder, &SceneRecorder::stop);
    // Queued, so that an edit which ended the recording does not wipe the message.
    connect(&workspace_.simulation.recorder, &SceneRecorder::finished, status_, &StatusLine::say, Qt::QueuedConnection);
    connect(&workspace_.simulation.player, &ScenePlayer::playingChanged, this, [this] {
        if (workspace_.simulation.player.isPlaying() && panels_.log->visibleRegion().isEmpty())
            panels_.show(panels_.lanes);
    });
}

} // namespace cuestack
