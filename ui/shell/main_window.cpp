#include "ui/shell/main_window.h"

#include "engine/catalog/queries/master_silence.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "models/workspace/selection_commands.h"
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
#include "ui/problems/problems_panel.h"
#include "ui/scenarios/simulate_panel.h"
#include "ui/shell/exporting.h"
#include "ui/shell/kind_homes.h"
#include "ui/shell/status_line.h"
#include "ui/shell/transport_bar.h"
#include "ui/shell/welcome_page.h"
#include "ui/stacks/stacks_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dropped_files.h"
#include "ui/widgets/job_progress.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCloseEvent>
#include <QDir>
#include <QScreen>
#include <QSettings>

namespace cuestack {
namespace {

constexpr const char* geometryKey = "window/geometry";

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : workspace_(workspace), keeper_(workspace, this), transport_(workspace), commands_(workspace),
      panels_(workspace, *this), status_(new StatusLine(workspace)) {
    setStatusBar(status_);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    addFileMenu();
    addEditMenu();
    addCueMenu();
    addAuditionMenu();
    addSimulateMenu();
    addViewMenu();
    addHelpMenu();
    bar_ = new TransportBar(workspace, transport_, commands_);
    addToolBar(bar_);
    bar_->hide();
    setCentralWidget(new WelcomePage(commands_, keeper_));
    centralWidget()->setFocus();

    CueTable& table = panels_.cues->table();
    table.setContextMenuPolicy(Qt::ActionsContextMenu);
    table.addActions(
        commands_.pick({"play", "loop", "-", "rename", "duplicate", "moveToBank", "copyToBank", "delete", "-", "copy",
                        "copyColumn", "paste", "-", "matchLoudness", "render", "stage", "-", "import", "newCue"}));
    panels_.browser->setRowCommands(
        commands_.pick({"rename", "duplicate", "moveUp", "moveDown", "delete", "-", "newBank", "newStack"}));
    panels_.parameters->setRowCommands(commands_.pick({"rename", "delete", "-", "newParameter"}));
    panels_.mixer->snapshots().setContextMenuPolicy(Qt::ActionsContextMenu);
    panels_.mixer->snapshots().addActions(commands_.pick({"rename", "duplicate", "delete", "-", "newSnapshot"}));
    panels_.music->setRowCommands(commands_.pick({"rename", "duplicate", "delete"}));
    connect(panels_.parameters, &ParametersPanel::newParameterRequested, commands_["newParameter"], &QAction::trigger);
    connect(panels_.inspector, &Inspector::curvesRequested, this, [this] { panels_.show(panels_.curves); });
    connect(&table, &CueTable::picked, this, [this](CueId cue) {
        if (autoplays_)
            transport_.play(cue);
        else
            workspace_.audition.preload(cue);
    });
    connect(&table, &CueTable::playRequested, this, [this](CueId cue) { transport_.play(cue); });
    connect(panels_.browser, &BrowserPanel::allCuesChosen, this, [this] { panels_.show(panels_.cues); });
    connect(status_, &StatusLine::problemsRequested, this, [this] { panels_.show(panels_.problems); });
    connect(status_, &StatusLine::mixerRequested, this, [this] { panels_.show(panels_.mixer); });
    connect(&keeper_, &ProjectKeeper::jobStarted, status_, &StatusLine::showJob);
    connect(&keeper_, &ProjectKeeper::message, status_, &StatusLine::say);
    connect(panels_.mixer, &MixerPanel::message, status_, &StatusLine::say);
    connect(panels_.lanes, &LanesPanel::scenarioSaved, this, [this](const QString& message) {
        panels_.show(panels_.simulate);
        status_->say(message);
    });
    connect(&workspace.selection, &Selection::revealed, this, &MainWindow::bringIntoView);
    connect(&workspace.document, &Document::reset, this, &MainWindow::showProject);
    connect(&workspace.document, &Document::changed, this, &MainWindow::showTitle);
    connect(&workspace.document, &Document::scenariosChanged, this, &MainWindow::showTitle);
    connect(&workspace.document, &Document::storedChanged, this, &MainWindow::showTitle);
    keeper_.setBeforeSave([this] { return commitTyping(); });

    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1440, 860).boundedTo(screen()->availableSize() - QSize(0, 30)));
    setWindowTitle("Cuestack");
    if (workspace.document.isOpen()) showProject();
}

void MainWindow::showProject() {
    const bool isFirst = bar_->isHidden();
    panels_.restore();
    bar_->show();
    showTitle();
    if (workspace_.catalog().shape == Shape::StackFile)
        panels_.show(panels_.stacks);
    else if (isFirst)
        panels_.cues->setFocus();
}

void MainWindow::showTitle() {
    // Qt takes a single [*] for the place of the modified mark.
    setWindowTitle(workspace_.document.title().replace("[*]", "[*][*]") + "[*] – Cuestack");
    setWindowModified(workspace_.document.isModified());
}

void MainWindow::bringIntoView(const Subject& subject) {
    panels_.show(homeOf(*kindOfSubject(subject), this, workspace_, panels_).panel);
    if (!std::holds_alternative<CueId>(subject)) return;
    CueTable& table = panels_.cues->table();
    table.scrollTo(table.currentIndex());
    table.setFocus();
}

void MainWindow::renameSubject() {
    const KindInfo* kind = kindOfSubject(workspace_.selection.subject());
    if (!kind) return;
    if (const KindHome home = homeOf(*kind, this, workspace_, panels_); home.editName && home.editName()) return;
    panels_.show(panels_.inspector);
    panels_.inspector->editName();
}

void MainWindow::addAndName(const KindInfo& kind) {
    if (newRecord(workspace_, kind)) renameSubject();
}

bool MainWindow::commitTyping() {
    Commands::commitField();
    return panels_.stacks->commitPendingText();
}

void MainWindow::exportNow(const std::function<QString()>& write) {
    // Or the export of an earlier save would replace this one.
    if (!keeper_.finishSaves()) return;
    saveExporter_.finish(this);
    if (!commitTyping())
        return emit workspace_.document.refused(tr("Nothing was exported: the text on the Stacks tab has errors."));
    const std::optional<MasterSilence> silence = silenceOfMaster(workspace_.catalog());
    const QString done = write();
    if (silence && !done.isEmpty())
        emit workspace_.document.refused(tr("Warning: %1. %2").arg(silence->message, done));
    else
        status_->say(done);
}

void MainWindow::startFromSounds(const QStringList& sources) {
    const QFileInfo first(QDir::cleanPath(sources.front()));
    const QDir folder(first.isDir() && sources.size() == 1 ? first.filePath() : first.path());
    const QString project = folder.filePath((folder.isRoot() ? "sounds" : folder.dirName()) + projectSuffix);
    if (QFileInfo::exists(project) ? keeper_.open(project) : keeper_.createAt(project))
        importSources(this, workspace_, sources, std::nullopt);
}

void MainWindow::openOrImport(const QString& file) {
    bool isStackFile = false;
    const auto look = [&](const Progress&) {
        const std::optional<Catalog> read = readProject(pathFromQt(file)).catalog;
        isStackFile = read && read->shape == Shape::StackFile;
    };
    if (workspace_.document.isOpen() && pathFromQt(file) != workspace_.document.file() &&
        !runWithProgress(this, tr("Reading the file…"), look))
        return;
    int answer = 1;
    if (isStackFile)
        answer = ask(this, tr("Import the stacks of %1?").arg(QFileInfo(file).fileName()),
                     tr("They come into this project, with a cue for each file that they name. You can also open "
                        "the file on its own."),
                     {tr("Import"), tr("Open")});
    if (answer == 0) importSources(this, workspace_, {file}, workspace_.selection.bank());
    if (answer == 1) keeper_.open(file);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(keeper_.confirmClose());
    if (!event->isAccepted()) return;
    workspace_.simulation.recorder.stop();
    saveExporter_.finish(this);
    QSettings().setValue(geometryKey, saveGeometry());
    panels_.remember();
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
        else if (workspace_.document.isOpen())
            importSources(this, workspace_, files, workspace_.selection.bank());
        else
            startFromSounds(files);
    });
}

} // namespace cuestack
