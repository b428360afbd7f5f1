#include "ui/shell/main_window.h"

#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "ui/browser/browser_panel.h"
#include "ui/cues/cues_panel.h"
#include "ui/import/importing.h"
#include "ui/inspector/curves_panel.h"
#include "ui/inspector/inspector.h"
#include "ui/log/lanes_panel.h"
#include "ui/mixer/mixer_panel.h"
#include "ui/mixer/parameters_panel.h"
#include "ui/mixer/snapshot_list.h"
#include "ui/music/music_panel.h"
#include "ui/parts/part_actions.h"
#include "ui/parts/parts_panel.h"
#include "ui/problems/problems_panel.h"
#include "ui/scenarios/simulate_panel.h"
#include "ui/shell/kind_homes.h"
#include "ui/shell/transport_bar.h"
#include "ui/shell/welcome_page.h"
#include "ui/stacks/stacks_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dropped_files.h"
#include "ui/widgets/job_progress.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QScreen>
#include <QSettings>

namespace cuestack {
namespace {

constexpr const char* geometryKey = "window/geometry";

} // namespace

bool Shell::commitTyping() const {
    Commands::commitField();
    return panels.stacks->commitPendingText();
}

MainWindow::MainWindow(Workspace& workspace) : shell_{*this, workspace} {
    setStatusBar(shell_.status);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    addFileMenu(shell_);
    addEditMenu(shell_);
    addCueMenu(shell_);
    addAuditionMenu(shell_);
    addSimulateMenu(shell_);
    addViewMenu(shell_);
    addHelpMenu(shell_);
    bar_ = new TransportBar(workspace, shell_.transport, shell_.commands);
    addToolBar(bar_);
    bar_->hide();
    setCentralWidget(new WelcomePage(shell_.commands, shell_.keeper));
    centralWidget()->setFocus();

    CueTable& table = shell_.panels.cues->table();
    table.setContextMenuPolicy(Qt::ActionsContextMenu);
    table.addActions(
        shell_.commands.pick({"play",          "loop",   "-",     "rename", "duplicate",  "moveToFolder", "moveToBank",
                              "copyToBank",    "delete", "-",     "copy",   "copyColumn", "paste",        "-",
                              "matchLoudness", "render", "stage", "-",      "import",     "newCue"}));
    table.insertAction(shell_.commands["matchLoudness"], shell_.panels.parts->commands().makeOneCue());
    shell_.panels.browser->setRowCommands(shell_.commands.pick(
        {"rename", "duplicate", "moveUp", "moveDown", "delete", "-", "newBank", "newFolder", "newStack"}));
    shell_.panels.parameters->setRowCommands(shell_.commands.pick({"rename", "delete", "-", "newParameter"}));
    shell_.panels.mixer->snapshots().setContextMenuPolicy(Qt::ActionsContextMenu);
    shell_.panels.mixer->snapshots().addActions(
        shell_.commands.pick({"rename", "duplicate", "delete", "-", "newSnapshot"}));
    shell_.panels.music->setRowCommands(shell_.commands.pick({"rename", "duplicate", "delete"}));
    connect(shell_.panels.parameters, &ParametersPanel::newParameterRequested, shell_.commands["newParameter"],
            &QAction::trigger);
    connect(shell_.panels.inspector, &Inspector::curvesRequested, this,
            [this] { shell_.panels.show(shell_.panels.curves); });
    connect(&table, &CueTable::picked, this, [this](CueId cue) {
        if (shell_.commands["autoplay"]->isChecked())
            shell_.transport.play(cue);
        else
            shell_.workspace.audition.preload(cue);
    });
    connect(&table, &CueTable::playRequested, this, [this](CueId cue) { shell_.transport.play(cue); });
    connect(shell_.panels.browser, &BrowserPanel::allCuesChosen, this,
            [this] { shell_.panels.show(shell_.panels.cues); });
    connect(shell_.status, &StatusLine::problemsRequested, this,
            [this] { shell_.panels.show(shell_.panels.problems); });
    connect(shell_.status, &StatusLine::mixerRequested, this, [this] { shell_.panels.show(shell_.panels.mixer); });
    connect(&shell_.keeper, &ProjectKeeper::jobStarted, shell_.status, &StatusLine::showJob);
    connect(&shell_.keeper, &ProjectKeeper::message, shell_.status, &StatusLine::say);
    connect(shell_.panels.mixer, &MixerPanel::message, shell_.status, &StatusLine::say);
    connect(shell_.panels.lanes, &LanesPanel::scenarioSaved, this, [this](const QString& message) {
        shell_.panels.show(shell_.panels.simulate);
        shell_.status->say(message);
    });
    connect(&workspace.selection, &Selection::revealed, this, &MainWindow::bringIntoView);
    connect(&workspace.document, &Document::reset, this, &MainWindow::showProject);
    connect(&workspace.document, &Document::changed, this, &MainWindow::showTitle);
    connect(&workspace.document, &Document::scenariosChanged, this, &MainWindow::showTitle);
    connect(&workspace.document, &Document::storedChanged, this, &MainWindow::showTitle);
    shell_.keeper.setBeforeSave([this] { return shell_.commitTyping(); });

    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1440, 860).boundedTo(screen()->availableSize() - QSize(0, 30)));
    setWindowTitle("Cuestack");
    if (workspace.document.isOpen()) showProject();
}

void MainWindow::showProject() {
    const bool isFirst = bar_->isHidden();
    shell_.panels.restore();
    bar_->show();
    showTitle();
    if (shell_.workspace.catalog().shape == Shape::StackFile)
        shell_.panels.show(shell_.panels.stacks);
    else if (isFirst)
        shell_.panels.cues->setFocus();
}

void MainWindow::showTitle() {
    // Qt takes a single [*] for the place of the modified mark.
    setWindowTitle(shell_.workspace.document.title().replace("[*]", "[*][*]") + "[*] – Cuestack");
    setWindowModified(shell_.workspace.document.isModified());
}

void MainWindow::bringIntoView(const Subject& subject) {
    shell_.panels.show(homeOf(*kindOfSubject(subject), this, shell_.workspace, shell_.panels).panel);
    if (!std::holds_alternative<CueId>(subject)) return;
    CueTable& table = shell_.panels.cues->table();
    table.scrollTo(table.currentIndex());
    table.setFocus();
}

void MainWindow::openOrImport(const QString& file) {
    bool isStackFile = false;
    const auto look = [&](const Progress&) {
        const std::optional<Catalog> read = readProject(pathFromQt(file)).catalog;
        isStackFile = read && read->shape == Shape::StackFile;
    };
    if (shell_.workspace.document.isOpen() && pathFromQt(file) != shell_.workspace.document.file() &&
        !runWithProgress(this, tr("Reading the file…"), look))
        return;
    int answer = 1;
    if (isStackFile)
        answer = ask(this, tr("Import the stacks of %1?").arg(QFileInfo(file).fileName()),
                     tr("They come into this project, with a cue for each file that they name. You can also open "
                        "the file on its own."),
                     {tr("Import"), tr("Open")});
    if (answer == 0) importSources(this, shell_.workspace, {file}, shell_.workspace.selection.bank());
    if (answer == 1) shell_.keeper.open(file);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(shell_.keeper.confirmClose());
    if (!event->isAccepted()) return;
    shell_.workspace.simulation.recorder.stop();
    shell_.saveExporter.finish(this);
    QSettings().setValue(geometryKey, saveGeometry());
    shell_.panels.remember();
}

// Space always plays, so Return presses the button that has the focus.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    auto* button = qobject_cast<QAbstractButton*>(focusWidget());
    if (button && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        button->animateClick();
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!draggedFiles(event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    const QStringList files = draggedFiles(event->mimeData());
    if (files.isEmpty()) return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
    afterDrop(this, [this, files] {
        if (files.size() == 1 && files.front().endsWith(".json", Qt::CaseInsensitive))
            openOrImport(files.front());
        else if (shell_.workspace.document.isOpen())
            importSources(this, shell_.workspace, files, shell_.workspace.selection.bank());
        else
            startFromSounds(shell_, files);
    });
}

} // namespace cuestack
