#include "ui/files/project_keeper.h"

#include "engine/catalog/files/project_path.h"
#include "models/base/qt_text.h"
#include "models/document/named_selection.h"
#include "models/files/demo_copy.h"
#include "models/files/file_transaction.h"
#include "ui/conflicts/conflict_dialog.h"
#include "ui/files/file_words.h"
#include "ui/files/template_dialog.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QFileDialog>
#include <QSettings>

namespace cuestack {
namespace {

constexpr const char* recentKey = "recentProjects";

QString withProjectSuffix(QString file) {
    if (file.endsWith(projectSuffix)) return file;
    for (const QLatin1String part : {QLatin1String(".json"), QLatin1String(".cuestack")})
        if (file.endsWith(part)) file.chop(part.size());
    return file + projectSuffix;
}

} // namespace

ProjectKeeper::ProjectKeeper(Workspace& workspace, QWidget* window)
    : workspace_(workspace), document_(workspace.document), window_(window),
      installedDemo_(QDir::cleanPath(QApplication::applicationDirPath() + "/../share/cuestack/demo")),
      recovery_(document_), watcher_(document_) {
    document_.setConversionConsent([window](const QString& name) {
        return ask(window, tr("Turn this stack file into a project?"),
                   tr("A stack file holds only stacks. Cues, banks and buses need a project, which will be saved "
                      "beside it as %1. The stack file stays as it is.")
                       .arg(name),
                   {tr("Make a project")}) == 0;
    });
    connect(&recovery_, &Recovery::failed, this, &ProjectKeeper::message);
    watchDisk();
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
    if (const Problems errors = document_.open(pathFromQt(file)); !errors.empty()) {
        tell(window_, tr("%1 could not be opened.").arg(QDir::toNativeSeparators(file)), errorLines(errors));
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
        try {
            const auto restore = [&](const Choices& choices) { recovery_.restore(edits, choices); };
            if (answer == 0) mergeAsking(window_, ConflictSource::Recovery, restore);
            if (answer == 1) Recovery::forget(edits);
        } catch (const EditRefused& refusal) {
            tell(window_, tr("The edits could not be recovered. They are kept for the next time."),
                 {asSentence(refusal)});
        }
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
    try {
        const std::filesystem::path path = realProjectFile(pathFromQt(file));
        if (start.folder.empty())
            document_.create(path);
        else
            document_.writeAndOpen(unpackTemplate(start, path.parent_path()), path);
    } catch (const FileError& error) {
        tell(window_, tr("The project could not be created."), {asSentence(error)});
        return false;
    }
    remember();
    return true;
}

bool ProjectKeeper::installDemo() {
    try {
        copyDemo(installedDemo_);
    } catch (const FileError& error) {
        tell(window_, tr("The demo could not be copied."), {asSentence(error)});
        return false;
    }
    return true;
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
    if ((!isShown && !settleUnsaved()) || !installDemo()) return false;
    for (const LeftEdits& edits : Recovery::leftBehind(demoCopyFile())) Recovery::forget(edits);
    return load(demoCopyFile());
}

bool ProjectKeeper::confirmTyping() {
    return commitTyping_() ||
           ask(window_, tr("The stack text has errors. Save without it?"),
               tr("The stacks are saved as their cards show them. The text stays here, to be mended."),
               {tr("Save anyway")}) == 0;
}

bool ProjectKeeper::save() {
    return document_.isOpen() && confirmTyping() && writeFiles();
}

bool ProjectKeeper::waitForOtherWriter() {
    const auto wait = [folder = document_.folder()](const TaskProgress& progress) {
        try {
            const FolderLock lock(folder, [&] { return progress(0, 0); });
        } catch (const FileError&) {
            return; // The save meets it again, and says so.
        }
    };
    return runWithProgress(window_, tr("Waiting for another Cuestack to finish writing…"), wait);
}

bool ProjectKeeper::writeFiles() {
    for (bool isSaved = false; !isSaved;) {
        try {
            const auto settle = [this](const Choices& choices) { document_.settleUndoneChanges(choices); };
            if (!mergeAsking(window_, ConflictSource::UndoneChange, settle)) return false;
            document_.save([] { return false; });
            isSaved = true;
        } catch (const FolderBusy&) {
            if (!waitForOtherWriter()) return false;
        } catch (const EditConflict&) {
            if (!reload()) return false;
        } catch (const FileError& error) {
            tell(
                window_, tr("The project was not saved."),
                {asSentence(error), tr("Your edits are still here. Try again, or use Save As to put them elsewhere.")});
            return false;
        }
    }
    remember();
    emit message(tr("Saved %1").arg(toQt(document_.fileName())));
    return true;
}

bool ProjectKeeper::saveAs() {
    if (!document_.isOpen() || !confirmTyping()) return false;
    const QString current = pathToQt(document_.file());
    const QString file = chooseNewFile(tr("Save as"), current, document_.catalog().shape == Shape::StackFile);
    if (file.isEmpty()) return false;
    if (file == current || (QFileInfo::exists(file) && QFileInfo(file) == QFileInfo(current))) return writeFiles();
    if (!confirmReplacing(file)) return false;
    workspace_.simulation.recorder.stop();
    const NamedSelection selection(document_, workspace_.selection);
    try {
        document_.saveAs(pathFromQt(file));
    } catch (const FileError& error) {
        tell(window_, tr("The project was not saved."), {asSentence(error), tr("Your edits are still here.")});
        return false;
    }
    selection.restore(document_, workspace_.selection);
    remember();
    emit message(tr("Saved %1").arg(toQt(document_.fileName())));
    return true;
}

bool ProjectKeeper::settleUnsaved() {
    workspace_.simulation.recorder.stop();
    if (!document_.isOpen()) return true;
    if (!commitTyping_() &&
        ask(window_, tr("The stack text has errors, and cannot be saved."),
            tr("What you typed is lost unless you mend it first."), {tr("Mend it"), tr("Discard text")}) != 1)
        return false;
    if (!document_.isModified()) return true;
    const int answer = ask(window_, tr("Save the changes to %1?").arg(document_.title()),
                           tr("They are lost if you discard them."), {tr("Save"), tr("Discard")});
    return answer == 1 || (answer == 0 && writeFiles());
}

bool ProjectKeeper::confirmClose() {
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
