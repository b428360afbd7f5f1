#include "ui/console/console_panel.h"
#include "ui/cues/cues_panel.h"
#include "ui/mixer/mixer_panel.h"
#include "ui/music/music_panel.h"
#include "ui/problems/problems_panel.h"
#include "ui/scenarios/simulate_panel.h"
#include "ui/shell/go_to_dialog.h"
#include "ui/shell/manual.h"
#include "ui/shell/menus.h"
#include "ui/space/stage_panel.h"
#include "ui/stacks/stacks_panel.h"
#include "ui/theme/preferences.h"
#include "ui/triggers/triggers_panel.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QMenuBar>

namespace cuestack {

void addViewMenu(Shell& shell) {
    QMenu* menu = shell.window.menuBar()->addMenu(QObject::tr("&View"));
    const auto showing = [&shell](QWidget* panel) {
        return [&shell, panel] {
            shell.panels.show(panel);
            panel->setFocus();
        };
    };
    shell.commands.add(menu, {"showCues", QObject::tr("&Cues"), Needs::Project, Qt::CTRL | Qt::Key_1},
                       showing(shell.panels.cues));
    shell.commands.add(menu, {"showStacks", QObject::tr("&Stacks"), Needs::Project, Qt::CTRL | Qt::Key_2},
                       showing(shell.panels.stacks));
    shell.commands.add(menu, {"showMixer", QObject::tr("&Mixer"), Needs::Project, Qt::CTRL | Qt::Key_3},
                       showing(shell.panels.mixer));
    shell.commands.add(menu, {"showStage", QObject::tr("S&tage"), Needs::Project, Qt::CTRL | Qt::Key_4},
                       showing(shell.panels.stage));
    shell.commands.add(menu, {"showMusic", QObject::tr("M&usic"), Needs::Project, Qt::CTRL | Qt::Key_5},
                       showing(shell.panels.music));
    shell.commands.add(menu, {"showTriggers", QObject::tr("T&riggers"), Needs::Project, Qt::CTRL | Qt::Key_6},
                       showing(shell.panels.triggers));
    shell.commands.add(menu, {"showSimulate", QObject::tr("S&imulate"), Needs::Project, Qt::CTRL | Qt::Key_7},
                       showing(shell.panels.simulate));
    shell.commands.add(menu, {"showConsole", QObject::tr("Script consol&e"), Needs::Project, Qt::CTRL | Qt::Key_J},
                       showing(shell.panels.console));
    menu->addSeparator();
    shell.commands.add(menu, {"filter", QObject::tr("&Filter cues"), Needs::Project, QKeySequence::Find}, [&shell] {
        shell.panels.show(shell.panels.cues);
        shell.panels.cues->focusFilter();
    });
    shell.commands.add(
        menu, {"goTo", QObject::tr("&Go to a cue or command…"), Needs::Project, Qt::CTRL | Qt::Key_P}, [&shell] {
            goTo(&shell.window, shell.workspace, shell.panels.cues->table().cues(), shell.window.menuBar()->actions());
        });
    shell.commands.add(menu, {"nextProblem", QObject::tr("&Next problem"), Needs::Project, Qt::Key_F8}, [&shell] {
        shell.panels.show(shell.panels.problems);
        shell.panels.problems->showNext();
    });
    shell.commands.addSwitch(menu, {"audioChecks", QObject::tr("&Audio checks in Problems")}, true,
                             [&shell](bool isOn) { shell.workspace.audio.setListsFindings(isOn); });
    menu->addSeparator();
    shell.commands.keep(menu->addMenu(shell.panels.cues->table().columnMenu()), "columns", Needs::Project);
    QMenu* docks = menu->addMenu(QObject::tr("&Panels"));
    shell.commands.keep(docks->menuAction(), "panels", Needs::Project);
    docks->addActions(shell.panels.toggles());
    docks->addSeparator();
    QAction* lock = shell.commands.addSwitch(docks, {"lockPanels", QObject::tr("&Lock panels")}, true,
                                             [&shell](bool isOn) { shell.panels.setLocked(isOn); });
    shell.commands.add(docks, {"resetLayout", QObject::tr("&Reset layout")}, [&shell, lock] {
        shell.panels.reset();
        lock->setChecked(true);
        shell.panels.setLocked(true); // A panel that was floating has kept its bar.
    });
    QAction* light = shell.commands.add(menu, {"lightTheme", QObject::tr("&Light theme"), Needs::Nothing}, [] {
        applyTheme(currentTheme() == Theme::Dark ? Theme::Light : Theme::Dark);
        preferTheme(currentTheme());
    });
    light->setCheckable(true);
    light->setChecked(currentTheme() == Theme::Light);
}

void addHelpMenu(Shell& shell) {
    QMenu* menu = shell.window.menuBar()->addMenu(QObject::tr("&Help"));
    shell.commands.add(menu, {"manual", QObject::tr("&Manual"), Needs::Nothing, Qt::Key_F1},
                       [&shell] { showManual(&shell.window); });
    shell.commands.add(menu, {"openDemo", QObject::tr("Open the &demo"), Needs::Nothing},
                       [&shell] { shell.keeper.openDemo(); });
    shell.commands.add(menu, {"resetDemo", QObject::tr("&Reset the demo…"), Needs::Nothing},
                       [&shell] { shell.keeper.resetDemo(); });
    shell.commands.add(menu, {"about", QObject::tr("&About Cuestack"), Needs::Nothing}, [&shell] {
        tell(&shell.window, "Cuestack " + QApplication::applicationVersion(),
             {QObject::tr("An editor and engine for game sound."), QObject::tr("Built with Qt %1.").arg(qVersion())});
    });
}

} // namespace cuestack
