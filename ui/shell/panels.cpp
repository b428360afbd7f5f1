#include "ui/shell/panels.h"

#include "ui/browser/browser_panel.h"
#include "ui/console/console_panel.h"
#include "ui/cues/cues_panel.h"
#include "ui/inspector/curves_panel.h"
#include "ui/inspector/inspector.h"
#include "ui/log/lanes_panel.h"
#include "ui/log/log_panel.h"
#include "ui/mixer/mixer_panel.h"
#include "ui/mixer/parameters_panel.h"
#include "ui/music/music_panel.h"
#include "ui/parts/parts_panel.h"
#include "ui/problems/problems_panel.h"
#include "ui/scenarios/simulate_panel.h"
#include "ui/space/stage_panel.h"
#include "ui/stacks/stacks_panel.h"
#include "ui/triggers/triggers_panel.h"
#include "ui/waveform/waveform_panel.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QSettings>
#include <QTabWidget>

namespace cuestack {
namespace {

constexpr const char* layoutKey = "window/layout";
constexpr const char* hasConsoleKey = "window/layoutHasConsole";
constexpr int layoutVersion = 1;

} // namespace

Panels::Panels(Workspace& workspace, QMainWindow& window)
    : browser(new BrowserPanel(workspace)), cues(new CuesPanel(workspace)), stacks(new StacksPanel(workspace)),
      mixer(new MixerPanel(workspace)), stage(new StagePanel(workspace)), music(new MusicPanel(workspace)),
      triggers(new TriggersPanel(workspace)), simulate(new SimulatePanel(workspace)),
      parameters(new ParametersPanel(workspace)), inspector(new Inspector(workspace)),
      waveform(new WaveformPanel(workspace)), parts(new PartsPanel(workspace, waveform)),
      curves(new CurvesPanel(workspace)), lanes(new LanesPanel(workspace)), log(new LogPanel(workspace)),
      problems(new ProblemsPanel(workspace)), console(new ConsolePanel(workspace)), window_(window),
      tabs_(new QTabWidget(&window)) {
    tabs_->setDocumentMode(true);
    tabs_->tabBar()->setFocusPolicy(Qt::TabFocus);
    tabs_->tabBar()->setExpanding(false);
    // Cues reach a card or a strip by resting on its tab on the way.
    tabs_->tabBar()->setAcceptDrops(true);
    tabs_->tabBar()->setChangeCurrentOnDrag(true);
    tabs_->addTab(cues, QObject::tr("Cues"));
    tabs_->addTab(stacks, QObject::tr("Stacks"));
    tabs_->addTab(mixer, QObject::tr("Mixer"));
    tabs_->addTab(stage, QObject::tr("Stage"));
    tabs_->addTab(music, QObject::tr("Music"));
    tabs_->addTab(triggers, QObject::tr("Triggers"));
    tabs_->addTab(simulate, QObject::tr("Simulate"));
    tabs_->hide();
    // Qt would hand the keys to the page's first button.
    QObject::connect(tabs_, &QTabWidget::tabBarClicked, tabs_, [tabs = tabs_](int index) {
        tabs->setCurrentIndex(index);
        if (index >= 0) tabs->widget(index)->setFocus();
    });

    const auto addDock = [&](const char* name, const QString& title, QWidget* panel) {
        auto* dock = new QDockWidget(title, &window);
        dock->setObjectName(name);
        dock->setWidget(panel);
        dock->hide();
        docks_ += dock;
    };
    addDock("browserDock", QObject::tr("Browser"), browser);
    addDock("parametersDock", QObject::tr("Parameters"), parameters);
    addDock("inspectorDock", QObject::tr("Inspector"), inspector);
    addDock("waveformDock", QObject::tr("Waveform"), parts);
    QObject::connect(parts, &QWidget::windowTitleChanged, dockOf(parts), &QWidget::setWindowTitle);
    addDock("curvesDock", QObject::tr("Curves"), curves);
    addDock("lanesDock", QObject::tr("Lanes"), lanes);
    addDock("logDock", QObject::tr("Log"), log);
    addDock("problemsDock", QObject::tr("Problems"), problems);
    addDock("consoleDock", QObject::tr("Console"), console);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    window.setDocumentMode(true);
}

QDockWidget* Panels::dockOf(const QWidget* panel) const {
    return qobject_cast<QDockWidget*>(panel->parentWidget());
}

void Panels::show(QWidget* panel) const {
    if (QDockWidget* dock = dockOf(panel)) {
        dock->show();
        dock->raise();
    } else {
        tabs_->setCurrentWidget(panel);
    }
}

QList<QAction*> Panels::toggles() const {
    QList<QAction*> actions;
    for (const QDockWidget* dock : docks_) actions += dock->toggleViewAction();
    return actions;
}

void Panels::setLocked(bool isLocked) const {
    for (QDockWidget* dock : docks_) {
        if (QWidget* old = dock->titleBarWidget()) old->deleteLater();
        dock->setTitleBarWidget(isLocked && !dock->isFloating() ? new QWidget(dock) : nullptr);
    }
}

void Panels::reset() const {
    for (QDockWidget* dock : docks_) {
        dock->setFloating(false);
        window_.removeDockWidget(dock);
    }
    window_.addDockWidget(Qt::LeftDockWidgetArea, dockOf(browser));
    window_.addDockWidget(Qt::LeftDockWidgetArea, dockOf(parameters));
    window_.addDockWidget(Qt::RightDockWidgetArea, dockOf(inspector));
    window_.addDockWidget(Qt::BottomDockWidgetArea, dockOf(parts));
    window_.tabifyDockWidget(dockOf(parts), dockOf(curves));
    window_.tabifyDockWidget(dockOf(curves), dockOf(lanes));
    window_.tabifyDockWidget(dockOf(lanes), dockOf(log));
    window_.tabifyDockWidget(dockOf(log), dockOf(problems));
    window_.tabifyDockWidget(dockOf(problems), dockOf(console));
    for (QDockWidget* dock : docks_) dock->show();
    show(parts);
    window_.resizeDocks({dockOf(browser), dockOf(inspector)}, {200, 270}, Qt::Horizontal);
    window_.resizeDocks({dockOf(parts)}, {window_.height() * 32 / 100}, Qt::Vertical);
    window_.resizeDocks({dockOf(browser), dockOf(parameters)}, {window_.height() - 250, 160}, Qt::Vertical);
}

void Panels::restore() {
    if (std::exchange(isShown_, true)) return;
    window_.setCentralWidget(tabs_);
    tabs_->show();
    reset();
    const bool isRestored = window_.restoreState(QSettings().value(layoutKey).toByteArray(), layoutVersion);
    // A layout that lacks a dock leaves it in an odd place.
    if (!isRestored || QSettings().contains(hasConsoleKey)) return;
    window_.tabifyDockWidget(dockOf(problems), dockOf(console));
    dockOf(parts)->raise();
}

void Panels::remember() const {
    if (!isShown_) return;
    QSettings().setValue(layoutKey, window_.saveState(layoutVersion));
    QSettings().setValue(hasConsoleKey, true);
}

} // namespace cuestack
