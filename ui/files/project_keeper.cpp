#include "ui/files/project_keeper.h"

#include "engine/catalog/files/project_path.h"
#include "engine/catalog/queries/cue_parts.h"
#include "models/base/qt_text.h"
#include "models/document/named_selection.h"
#include "models/files/demo_copy.h"
#include "models/files/file_transaction.h"
#include "ui/conflicts/conflict_dialog.h"
#include "ui/files/file_words.h"
#include "ui/files/template_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job_progress.h"

#include <QApplication>
#include <QFileDialog>
#include <QSettings>
#include <QWindow>

namespace cuestack {
namespace {

constexpr const char* recentKey = "recentProjects";

QString withProjectSuffix(QString file) {
    if (file.endsWith(projectSuffix)) return file;
    for (const QLatin1String part : {QLatin1String(".json"), QLatin1String(".cuestack")})
        if (file.endsWith(part)) file.chop(part.size());
    return file + projectSuffix;
}

/// While a window is deciding whether to close, Qt grants a second request unasked, even behind a modal dialog.
class CloseBlocker final : public QObject {
public:
    explicit CloseBlocker(const QWidget& window) {
        if (QWindow* handle = window.windowHandle()) handle->installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::Close) return false;
        event->ignore();
        return true;
    }
};

} // namespace

ProjectKeeper::ProjectKeeper(Workspace& workspace, QWidget* window, const QString& installedDemo)
    : workspace_(workspace), document_(workspace.document), window_(window),
      installedDemo_(QDir::cleanPath(QDir(QApplication::applicationDirPath()).filePath(installedDemo))),
      recovery_(document_), watcher_(document_), sync_(document_, window, [this] { commitTyping_(); }) {
    document_.setConversionConsent([window](const QString& name) {
        return ask(window, tr("Turn this stack file into a project?"),
                   tr("A stack file holds only stacks. Cues, banks and buses need a project, which will be saved "
                      "beside it as %1. The stack file stays as it is.")
                       .arg(name),
                   {tr("Make a project")}) == 0;
    });
    connect(&recovery_, &Recovery::failed, this, &ProjectKeeper::message);
    connect(&document_, &Document::saved, this, &ProjectKeeper::reportSaved);
    connect(&sync_, &ProjectSync::started, this, &ProjectKeeper::jobStarted);
    connect(&sync_, &ProjectSync::reloaded, this, [this](bool hasOtherErrors) {
        emit message(tr("Loaded what changed on disk in %1").arg(document_.title()));
        if (hasOtherErrors) reportUnreadableBanks();
    });
    watchDisk();
}

void ProjectKeeper::watchDisk() {
    connect(&watcher_, &DiskWatcher::projectChanged, &sync_, &ProjectSync::startReload);
    connect(&watcher_, &DiskWatcher::soundsChanged, this, [this](const std::vector<std::filesystem::path>& files) {
        for (const std::filesystem::path& file : files) {
            workspace_.audition.reloadMedia(file);
            workspace_.peaks.forget(file);
        }
        workspace_.problems.recheck();
        workspace_.audio.rescan();
        emit soundsChanged(files);
        emit message(tr("%1 changed on disk")
                         .arg(files.size() == 1 ? pathToQt(files[0].filename()) : tr("%1 sounds").arg(files.size())));
    });
    connect(&workspace_.selection, &Selection::changed, this, &ProjectKeeper::favourCurrentCue);
    connect(&document_, &Document::changed, this, &ProjectKeeper::favourCurrentCue);
    connect(qApp, &QApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state != Qt::ApplicationActive) return;
        watcher_.sweep();
        workspace_.audio.rescan();
    });
}

void ProjectKeeper::favourCurrentCue() {
    std::vector<std::string> files;
    if (const std::optional<CueId> cue = workspace_.selection.currentCue())
        forEachClip(document_.catalog().cues[*cue], [&](const Clip& clip) { files.push_back(clip.file); });
    watcher_.favour(std::move(files));
}

bool ProjectKeeper::attempt(const QString& label, const QString& failure,
                            const std::function<void(const Runner&)>& change) {
    try {
        change(withProgress(window_, label));
        return true;
    } catch (const Cancelled&) {
        return false;
    } catch (const std::runtime_error& error) {
        tell(window_, failure, {asSentence(error)});
        return false;
    }
}

bool ProjectKeeper::open(const QString& file) {
    const QFileInfo installed(QDir(installedDemo_), QFileInfo(demoCopyFile()).fileName());
    if (installed.exists() && QFileInfo(file) == installed) return openDemo();
    return settleUnsaved() && load(file);
}

void ProjectKeeper::chooseAndOpen() {
    const QString file = QFileDialog::getOpenFileName(window_, tr("Open a project or a stack file"),
                                                      QFileInfo(recentProjects().value(0)).path(),
                                                      tr("Projects and stack files (*.json);;All files (*)"));
    if (!file.isEmpty()) open(file);
}

bool ProjectKeeper::load(const QString& file) {
    const QString failure = tr("%1 could not be opened.").arg(QDir::toNativeSeparators(file));
    Problems errors;
    if (!attempt(tr("Opening %1…").arg(QFileInfo(file).fileName()), failure,
                 [&](const Runner& run) { errors = document_.open(pathFromQt(file), run); }))
        return false;
    if (!errors.empty()) {
        tell(window_, failure, errorLines(errors));
        return false;
    }
    remember();
    reportUnreadableBanks();
    offerRecovery();
    return true;
}

void ProjectKeeper::reportUnreadableBanks() {
    if (!hasErrors(document_.readProblems())) return;
    tell(window_, tr("A bank could not be read. Its file is left alone, and loads as soon as it is mended."),
         errorLines(document_.readProblems()));
}

void ProjectKeeper::offerRecovery() {
    std::vector<LeftEdits> offers = Recovery::leftBehind(pathToQt(document_.savedFile()));
    std::ranges::reverse(offers); // In the order made.
    for (const LeftEdits& edits : offers) {
        const int answer = ask(window_, tr("Recover the unsaved edits to %1?").arg(document_.title()),
                               tr("Cuestack stopped before saving edits last made on %1. They come back unsaved, on "
                                  "top of the project as it is now. Cancel keeps them for the next time.")
                                   .arg(QLocale().toString(edits.time, QLocale::ShortFormat)),
                               {tr("Recover"), tr("Discard")});
        if (answer == 1) Recovery::forget(edits);
        if (answer != 0) continue;
        attempt(tr("Recovering the edits…"), tr("The edits could not be recovered. They are kept for the next time."),
                [&](const Runner& run) {
                    mergeAsking(window_, ConflictSource::Recovery,
                                [&](const Choices& choices) { recovery_.restore(edits, choices, run); });
                });
    }
}

QString ProjectKeeper::chooseNewFile(const QString& title, const QString& name, bool mayBeStackFile) {
    // The dialog would confirm the name as typed, not the one that is written.
    const QString file = QFileDialog::getSaveFileName(window_, title, name,
                                                      mayBeStackFile ? tr("Stack files and projects (*.json)")
                                                                     : tr("Projects (*.cuestack.json)"),
                                                      nullptr, QFileDialog::DontConfirmOverwrite);
    if (file.isEmpty()) return {};
    if (!mayBeStackFile) return withProjectSuffix(file);
    return file.endsWith(".json") ? file : file + ".json";
}

bool ProjectKeeper::confirmReplacing(const QString& file) {
    return !QFileInfo::exists(file) ||
           ask(window_, tr("Replace %1?").arg(QFileInfo(file).fileName()),
               tr("There is already a file of that name, and what it holds would be lost."), {tr("Replace")}) == 0;
}

bool ProjectKeeper::createNew() {
    const std::optional<ProjectTemplate> start =
        chooseTemplate(window_, templatesIn(pathFromQt(installedDemo_).parent_path() / "templates"));
    if (!start) return false;
    const QString file = chooseNewFile(tr("New project"), QDir::home().filePath(withProjectSuffix("sounds")), false);
    return !file.isEmpty() && createAt(file, *start);
}

bool ProjectKeeper::createAt(const QString& file, const ProjectTemplate& start) {
    const QString named = withProjectSuffix(QFileInfo(file).absoluteFilePath());
    return confirmReplacing(named) && settleUnsaved() && create(named, start);
}

bool ProjectKeeper::create(const QString& file, const ProjectTemplate& start) {
    return attempt(tr("Creating the project…"), tr("The project could not be created."), [&](const Runner& run) {
        const std::filesystem::path path = realProjectFile(pathFromQt(file));
        if (start.folder.empty()) {
            document_.create(path, run);
        } else {
            Content content;
            run([&](const Progress& progress) { content = unpackTemplate(start, path.parent_path(), progress); });
            document_.writeAndOpen(content, path, run);
        }
        remember();
    });
}

bool ProjectKeeper::installDemo() {
    return attempt(tr("Copying the demo…"), tr("The demo could not be copied."),
                   [this](const Runner& run) { run([this](const Progress&) { copyDemo(installedDemo_); }); });
}

bool ProjectKeeper::openDemo() {
    return (QFileInfo::exists(demoCopyFile()) || installDemo()) && settleUnsaved() && load(demoCopyFile());
}

bool ProjectKeeper::resetDemo() {
    if (!QFileInfo::exists(demoCopyFile())) return openDemo();
    if (ask(window_, tr("Reset the demo?"),
            tr("Every edit you have made to it is lost. Sounds you added stay on disk."), {tr("Reset")}) != 0)
        return false;
    const bool isShown = document_.isOpen() && QFileInfo(pathToQt(document_.file())) == QFileInfo(demoCopyFile());
    if (!(isShown ? finishSaves() : settleUnsaved()) || !installDemo()) return false;
    for (const LeftEdits& edits : Recovery::leftBehind(demoCopyFile())) Recovery::forget(edits);
    return load(demoCopyFile());
}

bool ProjectKeeper::confirmTyping() {
    return commitTyping_() ||
           ask(window_, tr("The stack text has errors. Save without it?"),
               tr("The stacks are saved as their cards show them. The text stays here, to be mended."),
               {tr("Save anyway")}) == 0;
}

bool ProjectKeeper::startSave() {
    return document_.isOpen() && confirmTyping() && sync_.startSave();
}

bool ProjectKeeper::saveAndWait() {
    return sync_.startSave() && finishSaves();
}

void ProjectKeeper::reportSaved() {
    remember();
    emit message(tr("Saved %1").arg(pathToQt(document_.savedFile().filename())));
}

bool ProjectKeeper::saveAs() {
    if (!document_.isOpen() || !finishSaves() || !confirmTyping()) return false;
    const QString current = pathToQt(document_.file());
    const QString file = chooseNewFile(tr("Save as"), current, document_.catalog().shape == Shape::StackFile);
    if (file.isEmpty()) return false;
    if (file == current || (QFileInfo::exists(file) && QFileInfo(file) == QFileInfo(current))) return saveAndWait();
    if (!confirmReplacing(file)) return false;
    workspace_.simulation.recorder.stop();
    const NamedSelection selection(document_, workspace_.selection);
    if (!attempt(tr("Saving…"), tr("The project was not saved. Your edits are still here."),
                 [&](const Runner& run) { document_.saveAs(pathFromQt(file), run); }))
        return false;
    selection.restore(document_, workspace_.selection);
    reportSaved();
    return true;
}

bool ProjectKeeper::settleUnsaved() {
    workspace_.simulation.recorder.stop();
    if (!document_.isOpen()) return true;
    if (!finishSaves()) return false;
    if (!commitTyping_() &&
        ask(window_, tr("The stack text has errors, and cannot be saved."),
            tr("What you typed is lost unless you mend it first."), {tr("Mend it"), tr("Discard text")}) != 1)
        return false;
    if (!document_.isModified()) return true;
    const int answer = ask(window_, tr("Save the changes to %1?").arg(document_.title()),
                           tr("They are lost if you discard them."), {tr("Save"), tr("Discard")});
    return answer == 1 || (answer == 0 && saveAndWait());
}

bool ProjectKeeper::confirmClose() {
    CloseBlocker blocker(*window_);
    if (!settleUnsaved()) return false;
    recovery_.discard();
    return true;
}

void ProjectKeeper::remember() {
    constexpr int mostKept = 10;
    const QString file = pathToQt(document_.savedFile());
    QSettings settings;
    QStringList recent = settings.value(recentKey).toStringList();
    if (recent.value(0) == file) return;
    recent.removeAll(file);
    recent.prepend(file);
    settings.setValue(recentKey, recent.mid(0, mostKept));
    emit recentChanged();
}

QStringList ProjectKeeper::recentProjects() const {
    QStringList recent = QSettings().value(recentKey).toStringList();
    recent.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return recent;
}

QStringList ProjectKeeper::recoverableProjects() const {
    QStringList projects;
    for (const LeftEdits& edits : Recovery::leftBehind()) projects.append(edits.project);
    projects.removeDuplicates();
    return projects;
}

} // namespace cuestack
