#include "ui/log/lanes_panel.h"
#include "ui/mixer/mixer_panel.h"
#include "ui/scenarios/simulate_panel.h"
#include "ui/shell/log_file_commands.h"
#include "ui/shell/menus.h"
#include "ui/shell/output_menu.h"

#include <QMenuBar>

namespace cuestack {

void addAuditionMenu(Shell& shell) {
    QMenu* menu = shell.window.menuBar()->addMenu(QObject::tr("&Audition"));
    Audition& audition = shell.workspace.audition;
    shell.commands.add(menu, {"play", QObject::tr("&Play or stop"), Needs::Project, Qt::Key_Space},
                       [&shell] { shell.transport.playOrStop(); });
    shell.commands.add(menu, {"overlap", QObject::tr("Play &another"), Needs::Project, Qt::SHIFT | Qt::Key_Space},
                       [&shell] { shell.transport.overlap(); });
    shell.commands.add(menu, {"stopAll", QObject::tr("&Stop all"), Needs::Project, Qt::Key_Escape},
                       [&audition] { audition.stopAll(); });
    QAction* pause = shell.commands.add(menu, {"pause", QObject::tr("Paus&e"), Needs::Project, Qt::Key_P},
                                        [&audition] { audition.setPaused(!audition.isPaused()); });
    pause->setCheckable(true);
    QObject::connect(&audition, &Audition::pauseChanged, pause,
                     [pause, &audition] { pause->setChecked(audition.isPaused()); });
    shell.commands.add(menu, {"fire", QObject::tr("&Fire a crowd"), Needs::Project, Qt::CTRL | Qt::Key_Return},
                       [&shell] {
                           shell.panels.show(shell.panels.lanes);
                           shell.panels.lanes->fire();
                       });
    menu->addSeparator();
    shell.commands.addSwitch(menu, {"autoplay", QObject::tr("A&utoplay")}, false, [](bool) {});
    shell.commands.addSwitch(menu, {"inContext", QObject::tr("In &context")}, false,
                             [&audition](bool isOn) { audition.setInContext(isOn); });
    const auto monitor = [&audition](bool MonitorSettings::*flag) {
        return [&audition, flag](bool isOn) {
            MonitorSettings settings = audition.monitor();
            settings.*flag = isOn;
            audition.setMonitor(settings);
        };
    };
    shell.commands.addSwitch(menu, {"dim", QObject::tr("&Dim")}, false, monitor(&MonitorSettings::dim));
    shell.commands.addSwitch(menu, {"mono", QObject::tr("&Mono")}, false, monitor(&MonitorSettings::mono));
    menu->addSeparator();
    menu->addActions(shell.panels.mixer->commands());
    menu->addSeparator();
    addLogFileCommands(&shell.window, shell.workspace, shell.commands, menu);
    menu->addMenu(new OutputMenu(shell.workspace, menu));
}

void addSimulateMenu(Shell& shell) {
    QMenu* menu = shell.window.menuBar()->addMenu(QObject::tr("&Simulate"));
    shell.commands.add(menu, {"showScenarios", QObject::tr("&Show the scenarios")}, [&shell] {
        shell.panels.show(shell.panels.simulate);
        shell.panels.simulate->setFocus();
    });
    menu->addSeparator();
    shell.commands.add(menu, {"playScenario", QObject::tr("&Play or stop the scenario"), Needs::Project, Qt::Key_F5},
                       [&shell] { shell.workspace.simulation.playOrStop(); });
    shell.commands.add(
        menu, {"flipScenario", QObject::tr("&Flip between edited and saved"), Needs::Project, Qt::CTRL | Qt::Key_B},
        [&shell] {
            shell.panels.show(shell.panels.simulate);
            shell.panels.simulate->flip();
        });
    QAction* record = shell.commands.add(
        menu, {"recordScenario", QObject::tr("&Record a scenario"), Needs::Project, Qt::CTRL | Qt::SHIFT | Qt::Key_R},
        [&shell] { shell.workspace.simulation.recordOrStop(); });
    record->setCheckable(true);
    QObject::connect(&shell.workspace.simulation.recorder, &ScenarioRecorder::recordingChanged, &shell.window,
                     [&shell, record] {
                         record->setChecked(shell.workspace.simulation.recorder.isRecording());
                         shell.status->showRecording(record->isChecked());
                     });
    QObject::connect(&shell.keeper, &ProjectKeeper::soundsChanged, &shell.workspace.simulation.results,
                     &ScenarioResults::renew);
    QObject::connect(shell.status, &StatusLine::recordingStopRequested, &shell.workspace.simulation.recorder,
                     &ScenarioRecorder::stop);
    // Queued, so that an edit which ended the recording does not wipe the message.
    QObject::connect(&shell.workspace.simulation.recorder, &ScenarioRecorder::finished, shell.status, &StatusLine::say,
                     Qt::QueuedConnection);
    QObject::connect(&shell.workspace.simulation.player, &ScenarioPlayer::playingChanged, &shell.window, [&shell] {
        if (shell.workspace.simulation.player.isPlaying() && shell.panels.log->visibleRegion().isEmpty())
            shell.panels.show(shell.panels.lanes);
    });
}

} // namespace cuestack
